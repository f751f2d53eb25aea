"""What is done once, before the first user arrives and before the workers are forked."""

import gc

from threadpoolctl import threadpool_limits

from svm_core.training import warm_up
from svm_core.web.assets import compress_plotly
from svm_core.web.pages import boot_data


def prepare() -> None:
    """Compile the solvers and fill the caches."""
    warm_up()
    compress_plotly()
    boot_data()
    # Requests are the unit of parallelism; BLAS threads would only take their cores.
    threadpool_limits(1)
    # What exists by now lives for ever: spare the collector from walking it in mid-request.
    gc.freeze()
