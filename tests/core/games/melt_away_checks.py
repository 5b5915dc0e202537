from coldsnap.games.melt_away import rules


def conserved(state):
    cells = state.cells
    penguins = {cells[cell]: cell for cell in state.area if cells[cell] >= rules.PENGUIN}
    assert penguins == {number: cell for number, cell in enumerate(state.places) if cell}
    assert len(penguins) == state.placed
    assert state.vacant == sum(cells[cell] == rules.VACANT for cell in state.area)
    assert sum(there == rules.OUTSIDE for there in cells) == rules.CELLS - len(state.area)
    for cell in state.area:
        sides = enumerate(rules.DIRECTIONS)
        assert state.around[cell] == sum(
            1 << side for side, way in sides if cells[cell + way] >= rules.VACANT
        )
    if state.actions != "none":
        undrawn = state.phase == rules.DRAWING or not state.vacant
        assert sum(state.unseen) == state.vacant + state.placed + undrawn
