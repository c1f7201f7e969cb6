"""Chooses dishes, sides and portions that meet every eater's limits. No Django.

For each day: price the limits and shortlist dishes (`day`), turn them into whole meals with
portions (`options`), and combine those by beam search (`search`). `menu` scores variety and
routine against the rest of the week; `week` decides which days to solve.
"""
