"""Compiling kernels with Numba: cached where possible, and announced when it takes a while."""

import hashlib
import inspect
import pickle
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event, serialize
from numba.core.caching import CompileResultCacheImpl, FunctionCache

_NUMBERING = Path(__file__).parents[1] / "compiler" / "numbering.py"

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F, **extra: Any) -> F:
    """Compile `function` on its first call. It runs without the GIL, and never checks a divisor.

    Numba keeps the machine code beside the source, or in the user's cache folder if that is
    read-only. If neither can be written, each process compiles afresh.
    """
    # Numba names its cache after the function, and would not notice a changed callee elsewhere.
    function.__qualname__ += "_" + folder_digest(Path(inspect.getfile(function)).parent)
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    compiled: Any = numba.njit(**options, **extra)(function)
    # Numba raises this where it finds no folder for the cache.
    with suppress(RuntimeError):
        compiled._cache = _ForgivingCache(function)
    return cast(F, compiled)


def step(function: F) -> F:
    """A kernel for other kernels alone. It compiles faster, but a call from Python would crash."""
    return kernel(function, no_cpython_wrapper=True)


def inner_step(function: F) -> F:
    """A step for inner loops. It can make no array, so it need not count references to any."""
    return kernel(function, no_cpython_wrapper=True, _nrt=False, forceinline=True)


class _CheckedCode(CompileResultCacheImpl):
    """Machine code stored with a checksum, since damaged code would crash the process."""

    def reduce(self, cres: Any) -> tuple[int, bytes]:
        data = serialize.dumps(super().reduce(cres))
        return zlib.crc32(data), data

    def rebuild(self, target_context: Any, payload: tuple[int, bytes]) -> Any:
        checksum, data = payload
        if zlib.crc32(data) != checksum:
            raise ValueError("The cached code is damaged.")
        return super().rebuild(target_context, pickle.loads(data))


class _ForgivingCache(FunctionCache):
    """Numba's cache, except that a damaged file is compiled again and a full disk is ignored."""

    _impl_class = _CheckedCode

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # Unpickling a damaged file may raise nearly anything.
            self._forget()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except Exception:  # Saving reads the index first, which may be damaged still.
            self._forget()

    def _forget(self) -> None:
        with suppress(OSError):
            self.flush()


@cache
def folder_digest(folder: Path) -> str:
    """A short fingerprint of the Python files in `folder`, and of the constants they share."""
    sources = (path.read_bytes() for path in (_NUMBERING, *sorted(folder.glob("*.py"))))
    return hashlib.sha256(b"".join(sources)).hexdigest()[:10]


@contextmanager
def on_compile(announce: Callable[[], object]) -> Iterator[None]:
    """Call `announce` once, just before the block first has to compile. A cache hit is silent."""
    with event.install_listener("numba:compile", _FirstCompile(announce)):
        yield


class _FirstCompile(event.Listener):
    def __init__(self, announce: Callable[[], object]) -> None:
        self._announce = announce
        self._announced = False

    def on_start(self, event: event.Event) -> None:
        if not self._announced:
            self._announced = True
            self._announce()

    def on_end(self, event: event.Event) -> None:
        """Only the start is news."""
