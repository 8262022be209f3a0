"""Names for the array types that the engine passes around."""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.integer]
Int32s: TypeAlias = NDArray[np.int32]
Bools: TypeAlias = NDArray[np.bool_]
Bytes: TypeAlias = NDArray[np.uint8]
Sparse: TypeAlias = "csr_array[Any, tuple[int, int]]"


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges start..start + length, end to end."""
    positions: Ints = (starts - (lengths.cumsum() - lengths)).repeat(lengths)
    positions += np.arange(len(positions))
    return positions
