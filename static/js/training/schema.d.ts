// Generated from /openapi.json by `npm run answer-types`. Do not edit.

export type Answer =
  | Health
  | BestAnswer
  | BestStart
  | BestResults
  | BestDone
  | ErrorRecord
  | CompareAnswer
  | GenerateAnswer
  | SplitAnswer
  | Explanation
  | TableAnswer
  | ModelAnswer
  | ModelStart
  | ModelResults
  | ModelDone
  | LessonsAnswer
  | StepAnswer
  | JudgeAnswer
  | MarkAnswer
  | LiftAnswer
  | SweepAnswer
  | SweepStart
  | SweepResults
  | SweepDone
  | Snapshot
  | StartRecord
  | FrameRecord
  | DoneRecord
  | UpdatesAnswer
  | TuneAnswer
  | TuneStart
  | TuneResults
  | TuneDone;

/**
 * The server is ready.
 */
export interface Health {
  status: "ok";
}
/**
 * The model to use, and how well to expect it to do.
 */
export interface BestAnswer {
  /**
   * stopped: the deadline came first, and the later results are missing.
   */
  status: "complete" | "stopped";
  /**
   * Models trained so far.
   */
  fits: number;
  /**
   * Models to train; it grows when the grid is widened.
   */
  planned: number;
  /**
   * The simplest that nearly ties with the best.
   */
  best: Contender | null;
  /**
   * The same for each other kernel.
   */
  rivals: Contender[];
  /**
   * The parameters whose range was extended.
   */
  widened: ("C" | "gamma" | "epsilon")[];
  /**
   * Those still at the end of their range.
   */
  at_edge: ("C" | "gamma" | "epsilon")[];
  /**
   * The nested estimate, which comes last.
   */
  estimate: Judgement | null;
  /**
   * Each kernel's first values.
   */
  grid: {};
  folds: number;
  metric: "accuracy" | "balanced_accuracy" | "rmse";
  /**
   * Those searched on: no copies, and at most `most_rows`.
   */
  rows: number;
}
/**
 * An exact soft-margin model. A parameter that it does not have is null.
 */
export interface Contender {
  kernel: string;
  C: number;
  gamma: number | null;
  epsilon: number | null;
  /**
   * The mean over the folds, which the search has flattered.
   */
  score: number;
  /**
   * Their standard deviation.
   */
  spread: number;
  /**
   * How many of the folds' fits did not converge.
   */
  stopped: number;
  refusal: null;
}
/**
 * A score on rows that the model has not seen, beside always giving the same answer.
 */
export interface Judgement {
  metric: "accuracy" | "balanced_accuracy" | "rmse";
  score: number | null;
  /**
   * The low end of its 95% interval.
   */
  low: number | null;
  /**
   * The high end; null if it is unbounded.
   */
  high: number | null;
  /**
   * The commonest training class, or the mean.
   */
  guess: number | string;
  /**
   * The score of always answering `guess`.
   */
  guess_score: number | null;
  /**
   * Against the guess. unclear: ahead of it, but perhaps by luck.
   */
  verdict: "better" | "unclear" | "no_better";
  /**
   * How many rows were scored.
   */
  rows: number;
  /**
   * How many more were left out as copies of other rows.
   */
  repeats: number;
}
export interface BestStart {
  /**
   * Each kernel's first values.
   */
  grid: {};
  folds: number;
  metric: "accuracy" | "balanced_accuracy" | "rmse";
  /**
   * Those searched on: no copies, and at most `most_rows`.
   */
  rows: number;
  type: "start";
}
export interface BestResults {
  /**
   * Models trained so far.
   */
  fits: number;
  /**
   * Models to train; it grows when the grid is widened.
   */
  planned: number;
  /**
   * The simplest that nearly ties with the best.
   */
  best: Contender | null;
  /**
   * The same for each other kernel.
   */
  rivals: Contender[];
  /**
   * The parameters whose range was extended.
   */
  widened: ("C" | "gamma" | "epsilon")[];
  /**
   * Those still at the end of their range.
   */
  at_edge: ("C" | "gamma" | "epsilon")[];
  /**
   * The nested estimate, which comes last.
   */
  estimate: Judgement | null;
  type: "results";
}
export interface BestDone {
  /**
   * stopped: the deadline came first, and the later results are missing.
   */
  status: "complete" | "stopped";
  /**
   * Models trained so far.
   */
  fits: number;
  /**
   * Models to train; it grows when the grid is widened.
   */
  planned: number;
  /**
   * The simplest that nearly ties with the best.
   */
  best: Contender | null;
  /**
   * The same for each other kernel.
   */
  rivals: Contender[];
  /**
   * The parameters whose range was extended.
   */
  widened: ("C" | "gamma" | "epsilon")[];
  /**
   * Those still at the end of their range.
   */
  at_edge: ("C" | "gamma" | "epsilon")[];
  /**
   * The nested estimate, which comes last.
   */
  estimate: Judgement | null;
  /**
   * Each kernel's first values.
   */
  grid: {};
  folds: number;
  metric: "accuracy" | "balanced_accuracy" | "rmse";
  /**
   * Those searched on: no copies, and at most `most_rows`.
   */
  rows: number;
  type: "done";
}
/**
 * Ends a stream that cannot go on.
 */
export interface ErrorRecord {
  error: Fault;
  type: "error";
  /**
   * The HTTP status it would have had; 503 is worth a retry.
   */
  status: number;
}
/**
 * What went wrong.
 */
export interface Fault {
  message: string;
  /**
   * The request field at fault, if there is one.
   */
  field: string | null;
}
/**
 * More epochs would mend an iterate's `to_limit`, and more features `limit.distance`.
 */
export interface CompareAnswer {
  /**
   * The frames of /api/train, then its answer.
   */
  iterates: ComparedEpoch[];
  limit: ComparedModel;
  exact: ComparedModel;
  /**
   * Whether `limit` and `exact` both converged.
   */
  certified: boolean;
  /**
   * A distance too small to see.
   */
  negligible: number;
}
export interface ComparedEpoch {
  /**
   * The root mean square of the difference in f.
   */
  distance: number;
  /**
   * Classification: rows on the boundary's other side.
   */
  flipped: number | null;
  primal: number;
  support_count: number;
  step: number;
  updates: number;
  /**
   * The same as `distance`, but from `limit`.
   */
  to_limit: number;
}
/**
 * Machine `pair` of one model against the exact one, over its training rows.
 */
export interface ComparedModel {
  /**
   * The root mean square of the difference in f.
   */
  distance: number;
  /**
   * Classification: rows on the boundary's other side.
   */
  flipped: number | null;
  primal: number;
  support_count: number;
}
export interface GenerateAnswer {
  X: number[][];
  y: number[] | string[];
  /**
   * Whether each point is held out for testing.
   */
  test: boolean[];
  task: "classification" | "regression" | "one_class";
  /**
   * The names of the inputs.
   */
  columns: string[];
  target: string;
}
export interface SplitAnswer {
  /**
   * Whether each point is held out for testing.
   */
  test: boolean[];
}
/**
 * f(x) term by term. With `standardize`, all up to `total` is in standardised units.
 */
export interface Explanation {
  /**
   * The largest few, in decreasing size.
   */
  terms: ExplainedTerm[];
  other_count: number;
  other_sum: number;
  intercept: number;
  total: number;
  /**
   * The total in the user's units.
   */
  decision: number;
  /**
   * x·z is from the training mean, and `intercept` is f there.
   */
  centred: boolean;
  /**
   * The request's `decision` less this one.
   */
  shortfall: number;
}
export interface ExplainedTerm {
  /**
   * The support vector, as an index into X.
   */
  row: number;
  dual_coef: number;
  /**
   * k(xᵢ, x); in SGD's features, their approximation of it.
   */
  kernel: number;
  product: number;
}
export interface TableAnswer {
  columns: TableColumn[];
  /**
   * Whatever was skipped, merged or assumed.
   */
  notes: string[];
  guess: TableGuess;
  read_as: ReadOptions;
  /**
   * A workbook's visible sheets.
   */
  sheets: string[];
  /**
   * A file's raw rows, and how they were judged.
   */
  preview: Preview | null;
}
export interface TableColumn {
  name: string;
  type: "number" | "date" | "text";
  /**
   * Numbers, ISO dates or labels; null for a missing cell.
   */
  values: (number | null)[] | (string | null)[];
}
/**
 * A first choice of columns, by position.
 */
export interface TableGuess {
  task: ("classification" | "regression") | null;
  target: number | null;
  /**
   * The likely targets, best first, with reasons.
   */
  targets: Candidate[];
  /**
   * For each column, the task if it were the target.
   */
  tasks: ("classification" | "regression")[];
  /**
   * The columns that could be an axis, likeliest first.
   */
  inputs: number[];
  /**
   * For each column, why it is no input, if so.
   */
  set_aside: (string | null)[];
  /**
   * A column that marks each row as train or test.
   */
  split: number | null;
  /**
   * The test rows that `split` marks.
   */
  test: boolean[] | null;
  /**
   * The column of weights in an exported table.
   */
  weights: number | null;
}
export interface Candidate {
  column: number;
  why: string[];
}
/**
 * Answers to what a file may leave open. Each is worked out from the file when absent.
 */
export interface ReadOptions {
  /**
   * The decimal mark in 1.234 or 1,234.
   */
  decimal?: ("point" | "comma") | null;
  /**
   * The order in 01/02/2024.
   */
  date_order?: ("day_first" | "month_first") | null;
  /**
   * Whether the table's first row holds names.
   */
  header?: boolean | null;
  /**
   * Which of `sheets` to read, from 0.
   */
  sheet?: number | null;
  /**
   * The encoding of a text file.
   */
  encoding?:
    | (
        | "utf-8"
        | "cp1252"
        | "cp1250"
        | "cp1251"
        | "cp1253"
        | "cp1254"
        | "cp1255"
        | "cp1256"
        | "cp1257"
        | "cp932"
        | "gb18030"
        | "cp950"
        | "cp949"
        | "mac_roman"
      )
    | null;
  /**
   * What stands between cells.
   */
  separator?: ("tab" | "semicolon" | "bar" | "comma" | "space") | null;
  /**
   * Leave out rows with too many or too few cells, instead of refusing.
   */
  uneven?: "leave_out" | null;
}
/**
 * `remarks` are the notes that neither a row nor a reading accounts for.
 */
export interface Preview {
  rows: PreviewRow[];
  columns: PreviewColumn[];
  remarks: string[];
}
/**
 * A row as the file has it. `hidden` counts the rows just above it that are not shown.
 */
export interface PreviewRow {
  line: number;
  cells: string[];
  role: "names" | "units" | "data" | "left_out";
  why: string;
  hidden: number;
}
/**
 * Where a column stands among a row's cells, and the cells that it reads as something else.
 */
export interface PreviewColumn {
  position: number;
  readings: Reading[];
}
/**
 * A cell that may be read as `other`, where None is missing, and whether it was.
 */
export interface Reading {
  cell: string;
  count: number;
  other: string | null;
  applied: boolean;
}
/**
 * How good the model is on the test points, and which columns it leans on.
 */
export interface ModelAnswer {
  /**
   * stopped: the deadline came first, and the later results are missing.
   */
  status: "complete" | "stopped";
  /**
   * Column by column.
   */
  results: Importance[];
  /**
   * How many results a complete search has.
   */
  count: number;
  /**
   * Whether the model that was judged had converged.
   */
  converged: boolean;
  judgement: Judgement;
  /**
   * The rows that were scored, as indices into X_test.
   */
  rows: number[];
  /**
   * The prediction for each of them.
   */
  predicted: (number | string | null)[];
  /**
   * Regression: t − f for each of them.
   */
  residuals: number[] | null;
  classes: ClassScore[] | null;
  /**
   * The negative and positive class.
   */
  pair: (number | string)[] | null;
  /**
   * Linear kernel: that machine's w.
   */
  weights: Weight[] | null;
  /**
   * Null in regression, or if a class has no test rows.
   */
  roc: Roc | null;
}
export interface Importance {
  column: number;
  /**
   * How much worse the score is with this column shuffled.
   */
  loss: number;
  /**
   * Its standard deviation over five shuffles.
   */
  spread: number;
}
export interface ClassScore {
  label: number | string;
  rows: number;
  /**
   * Of the rows predicted as this class, the share that are.
   */
  precision: number;
  /**
   * Of this class's rows, the share predicted as it.
   */
  recall: number;
}
export interface Weight {
  column: number;
  /**
   * A categorical column has a weight for each.
   */
  category: string | null;
  weight: number;
}
/**
 * What calling f ≥ threshold positive finds among the rows of machine `pair`'s two classes.
 */
export interface Roc {
  /**
   * From the highest down.
   */
  thresholds: number[];
  true_positives: number[];
  false_positives: number[];
  auc: number;
}
export interface ModelStart {
  /**
   * How many results a complete search has.
   */
  count: number;
  /**
   * Whether the model that was judged had converged.
   */
  converged: boolean;
  judgement: Judgement;
  /**
   * The rows that were scored, as indices into X_test.
   */
  rows: number[];
  /**
   * The prediction for each of them.
   */
  predicted: (number | string | null)[];
  /**
   * Regression: t − f for each of them.
   */
  residuals: number[] | null;
  classes: ClassScore[] | null;
  /**
   * The negative and positive class.
   */
  pair: (number | string)[] | null;
  /**
   * Linear kernel: that machine's w.
   */
  weights: Weight[] | null;
  /**
   * Null in regression, or if a class has no test rows.
   */
  roc: Roc | null;
  type: "start";
}
export interface ModelResults {
  /**
   * Column by column.
   */
  results: Importance[];
  type: "results";
}
export interface ModelDone {
  /**
   * stopped: the deadline came first, and the later results are missing.
   */
  status: "complete" | "stopped";
  /**
   * Column by column.
   */
  results: Importance[];
  /**
   * How many results a complete search has.
   */
  count: number;
  /**
   * Whether the model that was judged had converged.
   */
  converged: boolean;
  judgement: Judgement;
  /**
   * The rows that were scored, as indices into X_test.
   */
  rows: number[];
  /**
   * The prediction for each of them.
   */
  predicted: (number | string | null)[];
  /**
   * Regression: t − f for each of them.
   */
  residuals: number[] | null;
  classes: ClassScore[] | null;
  /**
   * The negative and positive class.
   */
  pair: (number | string)[] | null;
  /**
   * Linear kernel: that machine's w.
   */
  weights: Weight[] | null;
  /**
   * Null in regression, or if a class has no test rows.
   */
  roc: Roc | null;
  type: "done";
}
export interface LessonsAnswer {
  lessons: LessonTitle[];
  /**
   * One for each file that could not be read.
   */
  faults: string[];
}
export interface LessonTitle {
  id: string;
  title: string;
  summary: string;
  steps: ListedStep[];
}
export interface ListedStep {
  id: string;
  title: string;
  /**
   * Whether each student gets other numbers.
   */
  varies: boolean;
}
/**
 * `text`, `ask` and `choices` are HTML, with LaTeX in elements of class `math`.
 */
export interface StepAnswer {
  text: string;
  ask: string;
  choices: string[];
  kind: "choice" | "number" | "action";
  controls: string[];
  figure:
    | (
        | "equality"
        | "inequality"
        | "street"
        | "projection"
        | "probe"
        | "iterate"
        | "logistic"
        | "squares"
        | "kernel"
        | "losses"
        | "paths"
        | "box"
      )
    | null;
  /**
   * The box of a figure that replaces the plane.
   */
  cover: [[number, number], [number, number]] | null;
  view: {};
  /**
   * The parts that it uses; null for all.
   */
  report: ("scores" | "kkt" | "objective" | "charts" | "nu_bounds")[] | null;
  start: StepScene;
  right: StepScene;
}
/**
 * The training points come first, then the test points.
 */
export interface StepScene {
  X: number[][];
  y: number[] | string[];
  test: boolean[];
  /**
   * A real table's inputs, and then its target.
   */
  columns: string[];
  settings: Settings;
  line: [[number, number], [number, number]] | null;
  probe: [number, number] | null;
  answer: number | null;
  /**
   * The ends of each axis; null to fit the points.
   */
  range: [[number, number], [number, number]] | null;
  /**
   * Whether the axes share a scale.
   */
  equal: boolean;
}
/**
 * What to train, and how.
 */
export interface Settings {
  task?: "classification" | "regression" | "one_class";
  /**
   * SGD on the hinge loss, or the dual solved exactly, which serves every model.
   */
  solver?: "sgd" | "exact";
  kernel?: "rbf" | "linear" | "poly" | "sigmoid" | "laplacian";
  /**
   * Low forgives errors; high fits every point.
   */
  C?: number;
  /**
   * Low is smooth; high bends around single points.
   */
  gamma?: "scale" | number;
  /**
   * Low is nearly straight; high allows more bends.
   */
  degree?: number;
  /**
   * Low favours high powers; high favours low.
   */
  coef0?: number;
  /**
   * Low follows every point; high ignores more.
   */
  epsilon?: number;
  /**
   * At most this share of points are errors, and at least this share are support vectors. It replaces C, or ε in regression. The one-class machine takes null as 0.5.
   */
  nu?: number | null;
  /**
   * No point may enter the margin: C = ∞.
   */
  hard_margin?: boolean;
  /**
   * Balanced scales C so that each class counts the same in all.
   */
  class_weight?: "balanced" | null;
  /**
   * Scale inputs, and regression targets, by the training rows' mean and spread.
   */
  standardize?: boolean;
  /**
   * Low creeps; high overshoots; 1 is natural.
   */
  learning_rate?: number;
  /**
   * Low stops early; high lets SGD converge.
   */
  epochs?: number;
  /**
   * Few copy the kernel roughly; many, closely.
   */
  n_components?: "auto" | number;
  /**
   * Fixes SGD's order of points and the Fourier frequencies.
   */
  seed?: number;
  /**
   * Variance-reduced keeps real multipliers; the textbook one estimates them.
   */
  update?: "variance_reduced" | "plain";
  /**
   * How closely the KKT conditions and the duality gap must hold.
   */
  tolerance?: number;
  /**
   * Columns of X, counted from 0, that hold text or numbers as categories. They are one-hot encoded and left unscaled.
   */
  categorical?: number[];
  /**
   * Allow null cells. A number takes the training median, and a missing category is one of its own.
   */
  impute?: boolean;
}
/**
 * `feedback` and `live` are HTML, like a step's text.
 */
export interface JudgeAnswer {
  passed: boolean;
  feedback: string;
  live: string;
  marks: Mark[];
  /**
   * Why the step cannot be judged as things stand.
   */
  obstacle: string | null;
}
export interface Mark {
  shape: "path" | "area" | "arrow" | "dot" | "label";
  role: string;
  points: number[][];
  text: string;
}
export interface MarkAnswer {
  /**
   * The header, and this file's row.
   */
  table: string[][];
  /**
   * The same two, as lines of a CSV file.
   */
  csv: string[];
}
/**
 * Machine `pair`'s two classes in three dimensions, and the linear SVM that cuts them.
 */
export interface LiftAnswer {
  /**
   * Their indices into X.
   */
  rows: number[];
  /**
   * x₁² + x₂² for each of `rows`.
   */
  heights: number[];
  bowl: LiftSurface;
  /**
   * The corners, in order, of the plane within the points' box; none if it misses.
   */
  cut: number[][];
  /**
   * The share of `rows` on their own side of it.
   */
  accuracy: number;
  converged: boolean;
}
/**
 * x₁² + x₂² on a grid, with a row of `z` for each of `y`.
 */
export interface LiftSurface {
  x: number[];
  y: number[];
  z: number[][];
}
/**
 * The sweep.
 */
export interface SweepAnswer {
  /**
   * stopped: the deadline came first, and the later results are missing.
   */
  status: "complete" | "stopped";
  /**
   * By increasing value.
   */
  results: SweepStep[];
  /**
   * How many results a complete search has.
   */
  count: number;
  parameter: "C" | "gamma" | "epsilon";
  values: number[];
  machines: number;
}
/**
 * The exact model at one value. Without a model, the numbers are null.
 */
export interface SweepStep {
  value: number;
  status: "converged" | "stopped" | "not_separable" | "refused";
  /**
   * ‖w‖ of machine `pair`.
   */
  norm: number;
  /**
   * Its 2/‖w‖; null in regression or if w = 0.
   */
  margin_width: number;
  /**
   * Points that support at least one machine.
   */
  support_count: number | null;
  /**
   * The share of wrong predictions, or RMSE.
   */
  train_error: number;
  test_error: number;
}
export interface SweepStart {
  /**
   * How many results a complete search has.
   */
  count: number;
  parameter: "C" | "gamma" | "epsilon";
  values: number[];
  machines: number;
  type: "start";
}
export interface SweepResults {
  /**
   * By increasing value.
   */
  results: SweepStep[];
  type: "results";
}
export interface SweepDone {
  /**
   * stopped: the deadline came first, and the later results are missing.
   */
  status: "complete" | "stopped";
  /**
   * By increasing value.
   */
  results: SweepStep[];
  /**
   * How many results a complete search has.
   */
  count: number;
  parameter: "C" | "gamma" | "epsilon";
  values: number[];
  machines: number;
  type: "done";
}
/**
 * A model and its certificate: the answer, or one iterate on the way to it.
 */
export interface Snapshot {
  status: "running" | "converged" | "stopped" | "not_separable";
  stop_reason: ("epochs" | "deadline" | "precision" | "features") | null;
  step: number;
  /**
   * The most of any machine. It rises from frame to frame.
   */
  updates: number;
  /**
   * The RMS change in f since the last frame, in margins or the targets' spread.
   */
  change: number | null;
  /**
   * What stood in for the RBF kernel in SGD.
   */
  features: Approximation | null;
  /**
   * Sorted; of two, the second is positive.
   */
  classes: (number | string)[] | null;
  /**
   * The γ in use, with `scale` resolved.
   */
  gamma: number;
  /**
   * Regression: ε in the user's units.
   */
  tube: number | null;
  /**
   * What standardising divided targets by, or 1.
   */
  target_scale: number;
  /**
   * Points that support at least one machine.
   */
  support_count: number;
  /**
   * The share of all machines' rows that meet KKT.
   */
  kkt_satisfied: number | null;
  /**
   * One, or one a pair; none if not separable.
   */
  machines: Machine[];
  train: Scores | null;
  test: Scores | null;
  /**
   * The test score beside the constant guess.
   */
  judgement: Judgement | null;
  /**
   * For X_query; never in a frame.
   */
  query: Predictions | null;
  /**
   * On `grid`; coarser in a frame.
   */
  field: Plane | Curve | null;
  projection: Projection | null;
  overlap: Overlap | null;
  /**
   * Advice on the result; none in a frame.
   */
  warnings: Notice[];
}
/**
 * The differences are those of the optimum in these features from the true one.
 */
export interface Approximation {
  kind: "fourier" | "landmarks";
  count: number;
  most: number;
  automatic: boolean;
  roughness: number;
  disagreement: number;
  faithful: boolean;
}
/**
 * One binary or regression SVM. Lists have an entry for each of `rows` unless they say not.
 *
 * With `standardize`, everything but `decision` and `margin` is in standardised units.
 */
export interface Machine {
  /**
   * Indices of the negative and positive class.
   */
  classes: [number, number] | null;
  /**
   * The indices into X that it trained on.
   */
  rows: number[];
  /**
   * The support vectors, as indices into X.
   */
  support: number[];
  /**
   * β: αy, or a − â in regression.
   */
  dual_coef: number[];
  /**
   * The multiplier |β|.
   */
  alpha: number[];
  /**
   * The point's own C; null for the hard margin.
   */
  bound: (number | null)[];
  /**
   * f(x).
   */
  decision: number[];
  /**
   * y·f; t − f in regression; f for one class.
   */
  margin: number[];
  /**
   * f/‖w‖; null in regression or if w = 0.
   */
  distance: number[] | null;
  /**
   * ξ.
   */
  slack: number[];
  /**
   * Regression: ξ of points above the tube.
   */
  slack_above: number[] | null;
  /**
   * Regression: ξ of points below it.
   */
  slack_below: number[] | null;
  /**
   * 0: α = 0. 1: free. 2: α = C.
   */
  case: (0 | 1 | 2)[];
  /**
   * By how much the point misses its KKT condition.
   */
  violation: number[];
  /**
   * Whether that is within the tolerance.
   */
  satisfied: boolean[];
  intercept: number;
  /**
   * Linear kernel: one weight for each input.
   */
  w: number[] | null;
  /**
   * Linear kernel: the model in the data's units.
   */
  line: Line | null;
  /**
   * ‖w‖.
   */
  norm: number;
  /**
   * 2/‖w‖; null in regression or if w = 0.
   */
  margin_width: number | null;
  /**
   * ½‖w‖².
   */
  regulariser: number;
  /**
   * CΣξ.
   */
  loss: number | null;
  /**
   * Null while an iterate breaks a hard margin.
   */
  primal: number | null;
  dual: number;
  /**
   * Primal minus dual: a bound on the distance from the optimum.
   */
  gap: number | null;
  /**
   * Hard margin: the least y·f, up to 1. Then primal = regulariser / narrowest².
   */
  narrowest: number | null;
  /**
   * How far Σβk + b may be from f at a training point.
   */
  expansion_error: number;
  /**
   * False, and `gap` null, if the kernel may be indefinite.
   */
  bounded: boolean;
  /**
   * The C, or in regression the ε, that ν amounts to.
   */
  implied: number | null;
  /**
   * The shares of margin errors and of support vectors, between which ν lies.
   */
  nu_bounds: [number, number] | null;
  /**
   * The residual of Σβ = 0.
   */
  balance_residual: number;
  /**
   * The residual of w = Σβφ(x).
   */
  stationarity_residual: number;
  /**
   * The share of rows that meet KKT.
   */
  kkt_satisfied: number;
  /**
   * One entry for each value of `case`.
   */
  kkt_cases: KktCase[];
  /**
   * The `violation` that a point is allowed.
   */
  tolerance: number;
  /**
   * It has converged when all of these are passed.
   */
  tests: Test[];
  converged: boolean;
  method: "sgd" | "plain_sgd" | "smo" | "active_set" | "interior_point" | "coordinate_descent";
  /**
   * Whole epochs, or iterations of the exact method, so far.
   */
  step: number;
  /**
   * SGD's single updates so far; otherwise the same as `step`.
   */
  updates: number;
  /**
   * In a frame that shows a single update: its arithmetic.
   */
  update: SgdUpdate | TextbookUpdate | SmoUpdate | null;
  /**
   * SMO's latest pair, as indices into X.
   */
  moved: number[] | null;
  /**
   * Whether α is an estimate, as with the textbook update.
   */
  estimated: boolean;
  /**
   * RMS error of the kernel that SGD's features give.
   */
  kernel_error: number | null;
  /**
   * The number of Fourier features or landmarks.
   */
  n_components: number | null;
}
/**
 * f(x) = w·x + b in the data's own units, standardised or not.
 */
export interface Line {
  w: number[];
  b: number;
}
/**
 * How many points are in one KKT case, and how many of them meet its condition.
 */
export interface KktCase {
  count: number;
  satisfied: number;
}
/**
 * One of the certificate's conditions. It is passed when `value` is at most `limit`.
 */
export interface Test {
  name: "kkt" | "balance" | "stationarity" | "rounding" | "expansion" | "gap" | "nu";
  /**
   * Null when it is infinite.
   */
  value: number | null;
  limit: number | null;
  passed: boolean;
}
/**
 * One variance-reduced update. Its multipliers are α for classes, and β in regression.
 */
export interface SgdUpdate {
  row: number;
  target: number;
  decision: number;
  margin: number;
  inside: boolean;
  bound: number;
  rate: number;
  push: number;
  lift: number;
  weight_change: number;
  z: number[] | null;
  w_before: number[] | null;
  w_after: number[] | null;
  intercept_before: number;
  intercept_after: number;
  kind: "sgd";
  curvature: number;
  before: number;
  unclipped: number;
  after: number;
  lower: number;
  upper: number;
  w_shrunk: number[] | null;
}
/**
 * One textbook update: w_after = (w_before + rate·push·z)·shrink.
 */
export interface TextbookUpdate {
  row: number;
  target: number;
  decision: number;
  margin: number;
  inside: boolean;
  bound: number;
  rate: number;
  push: number;
  lift: number;
  weight_change: number;
  z: number[] | null;
  w_before: number[] | null;
  w_after: number[] | null;
  intercept_before: number;
  intercept_after: number;
  kind: "plain_sgd";
  shrink: number;
}
/**
 * One step of SMO in Platt's terms, with α = |β|. Each pair of numbers is i's, then j's.
 */
export interface SmoUpdate {
  kind: "smo";
  /**
   * As indices into X.
   *
   * @minItems 2
   * @maxItems 2
   */
  rows: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  targets: [number, number];
  /**
   * y; in regression, the side of 0 that β is on.
   *
   * @minItems 2
   * @maxItems 2
   */
  signs: [number, number];
  /**
   * E, without b, which cancels.
   *
   * @minItems 2
   * @maxItems 2
   */
  errors: [number, number];
  /**
   * Kᵢᵢ, Kⱼⱼ and Kᵢⱼ.
   *
   * @minItems 3
   * @maxItems 3
   */
  kernel: [number, number, number];
  /**
   * Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ.
   */
  eta: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  before: [number, number];
  /**
   * αⱼ + yⱼ(Eᵢ − Eⱼ)/η.
   */
  unclipped: number;
  L: number;
  /**
   * Null when nothing limits αⱼ.
   */
  H: number | null;
  /**
   * @minItems 2
   * @maxItems 2
   */
  after: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  lower: [number, number];
  /**
   * C; null for the hard margin.
   *
   * @minItems 2
   * @maxItems 2
   */
  upper: [number | null, number | null];
  /**
   * Of the constraint's line: dαᵢ/dαⱼ.
   */
  slope: number;
}
/**
 * Predictions set against the truth. For training points, `decision` is in the machines.
 */
export interface Scores {
  prediction: (number | string)[];
  /**
   * f(x), where there is one machine.
   */
  decision?: number[] | null;
  accuracy?: number | null;
  /**
   * Counts, as [true][predicted].
   */
  confusion?: number[][] | null;
  rmse?: number | null;
  /**
   * Null when the targets do not vary.
   */
  r2?: number | null;
}
/**
 * The model's output on some points.
 */
export interface Predictions {
  prediction: (number | string)[];
  /**
   * f(x), where there is one machine.
   */
  decision?: number[] | null;
}
/**
 * The model on a grid over two inputs. The lines are closer where the kernel is narrow.
 */
export interface Plane {
  x: number[];
  y: number[];
  /**
   * f of machine `pair`: base64 of little-endian float16, [y][x].
   */
  values: string;
  /**
   * Past two classes, the winner's index: base64 of uint8.
   */
  vote: string | null;
}
/**
 * The model along its one input.
 */
export interface Curve {
  x: number[];
  /**
   * f of machine `pair`.
   */
  curve: number[];
  /**
   * Past two classes, the winner's index: base64 of uint8.
   */
  vote: string | null;
}
/**
 * Where to draw the rows of X and then of X_test, however many columns they have.
 */
export interface Projection {
  pair: number;
  /**
   * Of machine `pair`; null if there is no model.
   */
  f: number[] | null;
  /**
   * Past two classes: the least y·f among the pairs that the row's class is in.
   */
  least: number[] | null;
  /**
   * Along the principal axes within the classes: one, two if there is no model, and none in regression.
   */
  remaining: number[][];
}
/**
 * Why no hard margin exists.
 */
export interface Overlap {
  /**
   * Indices of the two classes that clash.
   */
  classes: number[];
  /**
   * The clashing points, as indices into X.
   */
  rows: number[];
  /**
   * A few points without which a hard margin exists.
   */
  remove: number[];
  /**
   * Whether they are one point with both labels.
   */
  twins: boolean;
  /**
   * Linear kernel in the plane: each class's convex hull, as indices into X.
   */
  hulls: number[][] | null;
}
/**
 * Something about the result that the user should know.
 */
export interface Notice {
  code: string;
  message: string;
}
/**
 * The request was accepted.
 */
export interface StartRecord {
  type: "start";
}
/**
 * A real iterate, with its lists rounded to what can be drawn.
 */
export interface FrameRecord {
  status: "running" | "converged" | "stopped" | "not_separable";
  stop_reason: ("epochs" | "deadline" | "precision" | "features") | null;
  step: number;
  /**
   * The most of any machine. It rises from frame to frame.
   */
  updates: number;
  /**
   * The RMS change in f since the last frame, in margins or the targets' spread.
   */
  change: number | null;
  /**
   * What stood in for the RBF kernel in SGD.
   */
  features: Approximation | null;
  /**
   * Sorted; of two, the second is positive.
   */
  classes: (number | string)[] | null;
  /**
   * The γ in use, with `scale` resolved.
   */
  gamma: number;
  /**
   * Regression: ε in the user's units.
   */
  tube: number | null;
  /**
   * What standardising divided targets by, or 1.
   */
  target_scale: number;
  /**
   * Points that support at least one machine.
   */
  support_count: number;
  /**
   * The share of all machines' rows that meet KKT.
   */
  kkt_satisfied: number | null;
  /**
   * One, or one a pair; none if not separable.
   */
  machines: Machine[];
  train: Scores | null;
  test: Scores | null;
  /**
   * The test score beside the constant guess.
   */
  judgement: Judgement | null;
  /**
   * For X_query; never in a frame.
   */
  query: Predictions | null;
  /**
   * On `grid`; coarser in a frame.
   */
  field: Plane | Curve | null;
  projection: Projection | null;
  overlap: Overlap | null;
  /**
   * Advice on the result; none in a frame.
   */
  warnings: Notice[];
  type: "frame";
}
/**
 * The answer, in full precision.
 */
export interface DoneRecord {
  status: "running" | "converged" | "stopped" | "not_separable";
  stop_reason: ("epochs" | "deadline" | "precision" | "features") | null;
  step: number;
  /**
   * The most of any machine. It rises from frame to frame.
   */
  updates: number;
  /**
   * The RMS change in f since the last frame, in margins or the targets' spread.
   */
  change: number | null;
  /**
   * What stood in for the RBF kernel in SGD.
   */
  features: Approximation | null;
  /**
   * Sorted; of two, the second is positive.
   */
  classes: (number | string)[] | null;
  /**
   * The γ in use, with `scale` resolved.
   */
  gamma: number;
  /**
   * Regression: ε in the user's units.
   */
  tube: number | null;
  /**
   * What standardising divided targets by, or 1.
   */
  target_scale: number;
  /**
   * Points that support at least one machine.
   */
  support_count: number;
  /**
   * The share of all machines' rows that meet KKT.
   */
  kkt_satisfied: number | null;
  /**
   * One, or one a pair; none if not separable.
   */
  machines: Machine[];
  train: Scores | null;
  test: Scores | null;
  /**
   * The test score beside the constant guess.
   */
  judgement: Judgement | null;
  /**
   * For X_query; never in a frame.
   */
  query: Predictions | null;
  /**
   * On `grid`; coarser in a frame.
   */
  field: Plane | Curve | null;
  projection: Projection | null;
  overlap: Overlap | null;
  /**
   * Advice on the result; none in a frame.
   */
  warnings: Notice[];
  type: "done";
}
export interface UpdatesAnswer {
  /**
   * After `first` updates, `first` + 1, and so on.
   */
  frames: Snapshot[];
  /**
   * Whether machine `pair` makes no update after these.
   */
  last: boolean;
}
/**
 * The map.
 */
export interface TuneAnswer {
  /**
   * stopped: the deadline came first, and the later results are missing.
   */
  status: "complete" | "stopped";
  /**
   * By increasing γ, and within it by C.
   */
  results: TuneCell[];
  /**
   * The simplest that nearly ties with the best.
   */
  recommended: TuneCell | null;
  /**
   * How many results a complete search has.
   */
  count: number;
  C: number[];
  gamma: number[] | null;
  folds: number;
  metric: "accuracy" | "balanced_accuracy" | "rmse";
  /**
   * Training rows left out as copies of other rows.
   */
  repeats: number;
}
/**
 * The exact soft-margin model at one C and γ, scored on every fold.
 */
export interface TuneCell {
  C: number;
  gamma: number | null;
  /**
   * The mean over the folds.
   */
  score: number;
  /**
   * Their standard deviation.
   */
  spread: number;
  /**
   * How many of the folds' fits did not converge.
   */
  stopped: number;
  /**
   * Why these values cannot be trained.
   */
  refusal: string | null;
}
export interface TuneStart {
  /**
   * How many results a complete search has.
   */
  count: number;
  C: number[];
  gamma: number[] | null;
  folds: number;
  metric: "accuracy" | "balanced_accuracy" | "rmse";
  /**
   * Training rows left out as copies of other rows.
   */
  repeats: number;
  type: "start";
}
export interface TuneResults {
  /**
   * By increasing γ, and within it by C.
   */
  results: TuneCell[];
  /**
   * The simplest that nearly ties with the best.
   */
  recommended: TuneCell | null;
  type: "results";
}
export interface TuneDone {
  /**
   * stopped: the deadline came first, and the later results are missing.
   */
  status: "complete" | "stopped";
  /**
   * By increasing γ, and within it by C.
   */
  results: TuneCell[];
  /**
   * The simplest that nearly ties with the best.
   */
  recommended: TuneCell | null;
  /**
   * How many results a complete search has.
   */
  count: number;
  C: number[];
  gamma: number[] | null;
  folds: number;
  metric: "accuracy" | "balanced_accuracy" | "rmse";
  /**
   * Training rows left out as copies of other rows.
   */
  repeats: number;
  type: "done";
}
