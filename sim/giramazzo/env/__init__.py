"""Giramazzo as a PettingZoo AEC environment. docs/environment.md is the guide."""

from giramazzo.extras import require

require("pettingzoo", "env")

from giramazzo.env.aec import env  # noqa: E402

__all__ = ["env"]
