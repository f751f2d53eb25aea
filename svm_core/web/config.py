"""The operator's settings, read from `SVM_*` environment variables."""

import os

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_workers() -> int:
    """One a core, but few: a container sees all of its host's cores and little of its memory."""
    return min(os.cpu_count() or 1, 4)


class ServerConfig(BaseSettings):
    """How to serve. Counts of threads and requests are for each worker process."""

    model_config = SettingsConfigDict(env_prefix="SVM_", frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    workers: int = Field(default_factory=_default_workers, ge=1)
    max_requests: int = Field(96, ge=2)
    max_heavy_requests: int = Field(2, ge=1)
    deadline_seconds: float = Field(20, gt=0)
    stall_seconds: float = Field(10, gt=0)
    frame_ancestors: str = "*"

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def exchange_seconds(self) -> float:
        """The longest that one request may take, from its first byte to its answer's last."""
        return self.deadline_seconds + 3 * self.stall_seconds
