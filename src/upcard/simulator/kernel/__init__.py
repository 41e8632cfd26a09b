"""The compiled part of the simulator. It knows the order of a round; all else is in lookups.

`block` drives the rest. It shuffles `LANES` shoes side by side (`shuffle`), plays them card by card
through a state machine (`machine`) or round by round (`round`, `seat`), and adds up their logs
(`tally`). `lanes` has the sets of shoes that a loop goes through, `dealing` draws their cards, and
`player` has the side count and the errors. No index is checked here: see `lookups/bounds.py`.
"""
