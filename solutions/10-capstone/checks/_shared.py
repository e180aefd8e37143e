"""What several of this chapter's checks use."""

import numpy as np
from sklearn.metrics import mean_absolute_percentage_error

from autograde.checking import Array

BIG_MISS = 0.2


def scored(price: Array, predicted: Array) -> tuple[float, float]:
    inside = np.isclose(predicted, price, rtol=BIG_MISS, atol=0)
    return mean_absolute_percentage_error(price, predicted), 1 - inside.mean()
