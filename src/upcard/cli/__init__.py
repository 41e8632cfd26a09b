"""The command line: one small file a command, which parses, calls and prints. Private."""

import atexit
import gc
import os

# Our matrices are small, and we run threads of our own. NumPy's would only spin beside them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Starting makes many objects and no garbage. Searching them for some, as they are made and again
# at exit, would take a good part of a short command's time.
gc.set_threshold(50_000)
atexit.register(gc.freeze)
