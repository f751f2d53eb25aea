/**
 * The types of what /api/train sends, as svm_core/web/responses.py describes it. A number that
 * is infinite or undefined arrives as null.
 *
 * @typedef {import("../state/state.js").Label} Label
 *
 * @typedef {object} Machine lists have an entry for each of `rows`
 * @property {[number, number] | null} classes
 * @property {number[]} rows
 * @property {number[]} support indices into X
 * @property {number[]} dual_coef
 * @property {number[]} alpha
 * @property {(number | null)[]} bound
 * @property {number[]} decision
 * @property {number[]} margin
 * @property {number[] | null} distance
 * @property {number[]} slack
 * @property {number[] | null} slack_above
 * @property {number[] | null} slack_below
 * @property {(0 | 1 | 2)[]} case
 * @property {number[]} violation
 * @property {boolean[]} satisfied
 * @property {number} intercept
 * @property {number[] | null} w
 * @property {number} norm
 * @property {number | null} margin_width
 * @property {number} regulariser
 * @property {number | null} loss
 * @property {number | null} primal
 * @property {number} dual
 * @property {number | null} gap
 * @property {number} balance_residual
 * @property {number} stationarity_residual
 * @property {number} kkt_satisfied
 * @property {{count: number, satisfied: number}[]} kkt_cases
 * @property {boolean} converged
 * @property {"sgd" | "plain_sgd" | "smo" | "active_set" | "interior_point"} method
 * @property {number} step
 * @property {number[] | null} moved
 * @property {boolean} estimated
 * @property {number | null} kernel_error
 * @property {number | null} n_components
 *
 * @typedef {object} Scores
 * @property {Label[]} prediction
 * @property {number[] | null} [decision]
 * @property {number | null} [accuracy]
 * @property {number[][] | null} [confusion]
 * @property {number | null} [rmse]
 * @property {number | null} [r2]
 *
 * @typedef {{x: number[], y: number[], values: string, vote: string | null}} Plane
 * @typedef {{x: number[], curve: number[]}} Curve
 * @typedef {{classes: number[], rows: number[], twins: boolean, hulls: number[][] | null}} Overlap
 *
 * @typedef {object} Snapshot the answer, or one iterate on the way to it
 * @property {"running" | "converged" | "stopped" | "not_separable"} status
 * @property {"epochs" | "deadline" | "precision" | null} stop_reason
 * @property {number} step
 * @property {Label[] | null} classes
 * @property {number} gamma
 * @property {number | null} tube
 * @property {number} target_scale
 * @property {number} support_count
 * @property {number | null} kkt_satisfied
 * @property {Machine[]} machines
 * @property {Scores | null} train
 * @property {Scores | null} test
 * @property {{prediction: Label[], decision?: number[] | null} | null} query
 * @property {Plane | Curve | null} field
 * @property {Overlap | null} overlap
 * @property {{code: string, message: string}[]} warnings
 */

export {};
