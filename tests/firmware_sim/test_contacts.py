from itertools import islice, pairwise
from random import Random
from statistics import mean

import pytest

from firmware_sim import IDEAL, TYPICAL, WORN, Contact
from firmware_sim._contacts import bounce, dropouts, noise


def test_the_design_model_has_the_published_bounce():
    random = Random(1)
    bounces = [bounce(TYPICAL, random) for _ in range(5_000)]
    lengths_us = [edges[-1] for edges in bounces]
    pieces_us = [later - earlier for edges in bounces for earlier, later in pairwise(edges)]

    assert mean(lengths_us) == pytest.approx(1_560, rel=0.03)
    assert 5_500 < max(lengths_us) <= 6_200
    assert min(pieces_us) >= 1
    assert 1_400 < max(pieces_us) <= 1_500
    assert all(len(edges) % 2 for edges in bounces)


def test_an_ideal_contact_has_one_edge():
    assert bounce(IDEAL, Random(1)) == [0]
    assert list(dropouts(IDEAL, Random(1), 0)) == []


@pytest.mark.parametrize(
    ("edges", "most_us"), [(dropouts(WORN, Random(1), 0), 2_000), (noise(Random(1), 0, 50), 200)]
)
def test_dropouts_and_spikes_reach_their_limits_and_keep_to_them(edges, most_us):
    times = list(islice(edges, 2_000))

    assert times == sorted(times)
    assert (
        0.98 * most_us
        < max(end - start for start, end in zip(times[::2], times[1::2], strict=True))
        <= most_us
    )


@pytest.mark.parametrize(
    "fields", [{"mean_bounce_us": 5}, {"least_bounce_us": -1}, {"dropouts_per_second": float("nan")}]
)
def test_an_impossible_contact_is_refused(fields):
    with pytest.raises(ValueError, match="must"):
        Contact(**fields)
