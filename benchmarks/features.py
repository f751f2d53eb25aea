"""The kernel error of our Fourier features against scikit-learn's RBFSampler, at equal size."""

from statistics import geometric_mean, median

import numpy as np
from sklearn.kernel_approximation import RBFSampler
from sklearn.metrics.pairwise import rbf_kernel

from benchmarks.measure import print_table
from benchmarks.problems import in_the_plane
from svm_core.kernels.fourier import FourierFeatures

SIZES, GAMMAS, SEEDS = (32, 128, 512, 2048), (0.3, 3, 30, 300), range(5)
LEAST_ERROR = 1e-3  # a smaller root mean square error does not change a model, so it gains nothing


def error_ratio(X: np.ndarray, gamma: float, size: int, seed: int) -> float:
    ours = FourierFeatures(gamma, 2, size, seed).transform(X)
    theirs = RBFSampler(gamma=gamma, n_components=size, random_state=seed).fit_transform(X)
    own, peer = (np.linalg.norm(z @ z.T - rbf_kernel(X, gamma=gamma)) for z in (ours, theirs))
    return max(peer / len(X), LEAST_ERROR) / max(own / len(X), LEAST_ERROR)


def main() -> None:
    X = in_the_plane("classification", 400).X
    table = [[median(error_ratio(X, g, size, s) for s in SEEDS) for size in SIZES] for g in GAMMAS]
    print_table(
        "Fourier features: RBFSampler's kernel error over ours",
        ["γ", *(f"{size:,} features" for size in SIZES)],
        ([g, *(f"{r:,.1f}×" for r in row)] for g, row in zip(GAMMAS, table, strict=True)),
    )
    print(f"\nGeometric mean {geometric_mean(np.ravel(table)):.1f}×.")


if __name__ == "__main__":
    main()
