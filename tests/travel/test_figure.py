import numpy as np
from scipy.spatial.distance import pdist

from travel.figure import spread


def test_pins_on_one_spot_part_without_leaving_their_quadrant():
    places = spread(np.array([[0.01, -0.01]] * 6 + [[-0.99, 0.99]] * 6))
    assert pdist(places).min() > 22
    assert (np.sign(places) == [[1, -1]] * 6 + [[-1, 1]] * 6).all()
