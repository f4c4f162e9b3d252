"""The experiments of Popescu-Belis and Robba (1998), on gold mentions of GUM and LitBank."""

from .experiments import run

__all__ = ["run"]
