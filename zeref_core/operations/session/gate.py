import string
from typing import Annotated

from zeref_core.agents.gates import chain
from zeref_core.base import layout
from zeref_core.base.errors import Refusal
from zeref_core.base.text import shorten
from zeref_core.changes.change import Change
from zeref_core.formats import events
from zeref_core.memory import personal_files
from zeref_core.operations.base import Operation, Param, Report
from zeref_core.project.source import GitStatus

_LOGGED_CHARACTERS = 200


class Gate(Operation):
    """Before a task, check that the model is large enough and the request is clear, and pick its skills.

    A task weighs LOW to CRITICAL, and a model's tier is HAIKU (small), SONNET or OPUS. CRITICAL work on HAIKU is
    blocked. An unclear request is restated as a brief, for a person to `confirm`. A reply or small talk is no task.
    """

    prompt: Annotated[
        str, Param("The task, in the person's own words.", ask="What is the task?", positional=True, words=True)
    ]
    model: Annotated[str, Param("A model id or tier. Default: as in config/BUDGET.md, else the agent's own.")] = ""
    override: Annotated[str, Param("To go ahead when blocked: `OVERRIDE: CRITICAL on HAIKU — reason=…`.")] = ""
    acknowledge: Annotated[bool, Param("Needed with --override: accept that the model may be too small.")] = False
    route: Annotated[str, Param("The skills to use, if not the picked ones: `lead=X support=[Y,Z] qa=Q`.")] = ""

    def plan(self, change: Change) -> Report:
        prompt = "\n".join(self.prompt.splitlines())
        if not prompt.strip(string.punctuation + string.whitespace):
            raise Refusal("The prompt is empty: it has no words. What is the task?")
        if len(prompt) > chain.MAX_PROMPT_CHARACTERS:
            raise Refusal(f"The prompt is longer than the limit of {chain.MAX_PROMPT_CHARACTERS:,} characters.")
        steps = chain.run(
            change.snapshot, chain.Request(prompt, self.model, self.override, self.acknowledge, self.route)
        )
        if not steps:
            return Report("No task: this is a reply or small talk, so no gate runs.", {"task": False, "brief": ""})
        if change.exposure.git_status(layout.EVENTS) is GitStatus.NO_REPOSITORY:
            personal_files.ignore_by_default(change)  # for the day of `git init`
        change.log(events.PROMPT, {"summary": shorten(prompt, _LOGGED_CHARACTERS)}, agent="user")
        lines = []
        for step in steps:
            change.log(step.event, step.payload, agent=step.gate)
            lines += step.lines
        brief = steps[-1].brief
        data = {step.gate: {**step.payload, "notes": list(step.notes)} for step in steps}
        message = "\n".join([*lines, "", brief] if brief else lines)
        return Report(message, {**data, "task": True, "brief": brief}, halted=steps[0].payload["blocked"])
