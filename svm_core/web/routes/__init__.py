"""One module a group of API routes. Every `@endpoint` in them is served and documented."""

import importlib
import pkgutil

from svm_core.web.api.endpoint import Endpoint


def all_endpoints() -> list[Endpoint]:
    """The endpoints that the modules of this package define."""
    names = [f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__)]
    by_path = {
        member.path: member
        for name in names
        for member in vars(importlib.import_module(name)).values()
        if isinstance(member, Endpoint)
    }
    return list(by_path.values())
