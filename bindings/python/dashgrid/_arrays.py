"""Checks the arrays that users give, for the compiled module."""

from __future__ import annotations

import numbers
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def open_mask(
    name: str, value: ArrayLike, nonzero_is_open: bool, limits: tuple[int, int]
) -> NDArray[np.bool_]:
    """Return a new array of the open cells, row after row.

    Nobody else holds it, and each byte is 0 or 1, so Rust may read it without the GIL.
    """
    array = _unmasked(name, value, limits)
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        row, col = np.argwhere(~np.isfinite(array))[0]
        raise ValueError(
            f"{name}: the cell ({row}, {col}) is {array[row, col]}, which is neither open nor a "
            "wall; give a comparison, such as np.isfinite(a), or Grid(weights=a)"
        )
    is_bool = array.dtype.kind == "b"
    # Some libraries write True as 255.
    array = array.view(np.uint8) if is_bool else array
    compare = np.not_equal if nonzero_is_open else np.equal
    mask: NDArray[np.bool_] = compare(array, 0, order="C")
    if nonzero_is_open and not is_bool and array.size:
        odd = mask & (array != max(array.max(), 0))
        if odd.any():
            row, col = np.argwhere(odd)[0]
            raise ValueError(
                f"{name}: a mask holds 0 and one positive number, but the cell ({row}, {col}) is "
                f"{array[row, col]}; give a comparison, such as a > 0, or Grid(weights=a)"
            )
    return mask


def weights(
    name: str, value: ArrayLike, mask: NDArray[np.bool_] | None, limits: tuple[int, int]
) -> NDArray[np.float64]:
    """Return the weights row after row, with infinity wherever `mask` is false."""
    array = np.require(_unmasked(name, value, limits), np.float64, ["C", "A", "E"])
    if mask is None:
        return array
    _check_shape(name, array, mask.shape)
    return np.where(mask, array, np.inf)


def costs(
    name: str, value: ArrayLike, shape: tuple[int, int], limits: tuple[int, int]
) -> tuple[NDArray[np.float64], bool]:
    """Return a field's costs row after row, with NaN out of reach, and whether they are whole."""
    array = _table(name, value, limits)
    _check_shape(name, array, shape)
    hidden = np.ma.getmask(value)
    # -1 is the default fill, except in a field with initial costs, whose fill is infinity.
    if not np.isinf(array).any() and (array[array < 0] == -1).all():
        hidden = hidden | (array == -1)
    return np.require(
        np.where(hidden, np.nan, array), np.float64, ["C", "A", "E"]
    ), array.dtype.kind != "f"


def text(mask: NDArray[np.bool_]) -> str:
    """Return rows of '.' and '#'."""
    symbols = np.where(mask, np.uint8(ord(".")), np.uint8(ord("#")))
    return np.pad(symbols, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()[:-1].decode()


def _check_shape(name: str, array: NDArray[Any], shape: tuple[int, ...]) -> None:
    if array.shape != shape:
        raise ValueError(f"{name}: expected the grid's shape, {shape}, found {array.shape}")


def _unmasked(name: str, value: ArrayLike, limits: tuple[int, int]) -> NDArray[Any]:
    if np.ma.is_masked(value):
        raise ValueError(f"{name}: some cells are masked; say what they are with .filled()")
    return _table(name, value, limits)


def _table(name: str, value: ArrayLike, limits: tuple[int, int]) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name}: expected rows of equal length") from error
    if array.dtype.kind == "O" and all(isinstance(x, (numbers.Real, np.bool_)) for x in array.flat):
        array = np.vectorize(_as_float, [np.float64])(array)
    if array.dtype.kind not in "biuf":
        hint = "; Grid.from_text reads text" if array.dtype.kind in "SU" else ""
        found = f"{type(value).__name__} of {array.dtype}" if array.ndim else type(value).__name__
        raise TypeError(f"{name}: expected an array of bools or numbers, found {found}{hint}")
    if array.ndim != 2:
        raise ValueError(f"{name}: expected two dimensions, found the shape {array.shape}")
    most_side, most_cells = limits
    if max(array.shape) > most_side or array.size > most_cells:
        raise ValueError(
            f"{name}: the shape {array.shape} is too large: "
            f"the limits are {most_side} on a side and {most_cells} cells"
        )
    return array


def _as_float(number: float) -> float:
    """Clamp an integer that no float can hold."""
    return max(-(2**1000), min(number, 2**1000)) if isinstance(number, int) else float(number)
