"""The operator's settings, read from `SVM_*` environment variables and a few that hosts set."""

import os

from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

DEFAULT_PORT = 8000
# A container may see all of its host's cores and little of its memory.
_MOST_DEFAULT_WORKERS = 4


def _default_port() -> str | int:
    return os.environ.get("PORT") or DEFAULT_PORT


def _default_workers() -> str | int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1
    return os.environ.get("WEB_CONCURRENCY") or min(cores, _MOST_DEFAULT_WORKERS)


class ServerConfig(BaseSettings):
    """How to serve. `max_requests` is for each worker process, and `memory_mb` for all together."""

    model_config = SettingsConfigDict(env_prefix="SVM_", frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(default_factory=_default_port, ge=0, le=65535)  # type: ignore[assignment]
    workers: int = Field(default_factory=_default_workers, ge=1)  # type: ignore[assignment]
    path_prefix: str = Field(default_factory=lambda: os.environ.get("SCRIPT_NAME", ""))
    max_requests: int = Field(96, ge=2)
    memory_mb: int = Field(1000, ge=1)
    deadline_seconds: float = Field(20, gt=0)
    stall_seconds: float = Field(10, gt=0)
    frame_ancestors: str = "*"

    @field_validator("port", mode="before")
    @classmethod
    def _not_a_service_link(cls, port: object) -> object:
        """Kubernetes sets SVM_PORT=tcp://… in every pod near a service that is named `svm`."""
        return _default_port() if str(port).startswith("tcp://") else port

    @field_validator("path_prefix")
    @classmethod
    def _one_leading_slash(cls, prefix: str) -> str:
        return f"/{prefix.strip('/')}".rstrip("/")

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def exchange_seconds(self) -> float:
        """The longest that one request may take, from its first byte to its answer's last."""
        return self.deadline_seconds + 3 * self.stall_seconds
