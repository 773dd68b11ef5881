import pytest


@pytest.fixture
def solver_jobs(scheduler, monkeypatch):
    """The name of each job that goes to the solver's processes, which do run it."""
    names, run = [], scheduler.run

    def noting(priority, owner, work, *arguments):
        names.append(work.__name__)
        return run(priority, owner, work, *arguments)

    monkeypatch.setattr(scheduler, "run", noting)
    return names
