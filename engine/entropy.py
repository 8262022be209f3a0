"""Shannon entropy, in bits."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def entropy(counts: ArrayLike) -> NDArray[np.float64]:
    """The entropy of counts or shares along the last axis; zero where there are none."""
    counts = np.asarray(counts, dtype=np.float64)
    shares = np.divide(counts, counts.sum(axis=-1, keepdims=True), out=np.ones_like(counts), where=counts > 0)
    return np.asarray((shares * np.log2(1 / shares)).sum(axis=-1))
