"""A tracked vehicle's USD in OpenUSD. check_games.py has the same tank in the game engines."""

import check_robotics


def test_openusd_validates_and_parses_a_tank(exported):
    check_robotics.test_openusd_validates_and_parses_it("tank", exported)
