"""Keeping the numerical libraries to one thread."""

import os


def use_one_thread() -> None:
    """For BLAS libraries not yet loaded. Our matrices are too small to gain from threads."""
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")  # macOS's own BLAS
