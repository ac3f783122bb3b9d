"""Solves primary-school word problems in English and Chinese, offline, with exact answers and their steps.

>>> solution = solve("Mia had 24 pencils. She gave 9 of them away. How many pencils does she have left?")
>>> solution.answer, solution.sentence
('15', 'She has 15 pencils left.')
"""

from ._errors import Error, ModelError, SolveError
from ._native import VERSION as _VERSION
from ._solution import Alternative, Part, Quantity, Solution, Step
from ._solver import Solver, solve, solve_many

__version__ = _VERSION

__all__ = [
    "Alternative",
    "Error",
    "ModelError",
    "Part",
    "Quantity",
    "Solution",
    "SolveError",
    "Solver",
    "Step",
    "solve",
    "solve_many",
]
