"""The `hooks` export. Its bindings exist only in a plugin that has a hook."""

from componentize_py_types import Err
from wit_world import exports
from wit_world.exports import hooks

from ._hooks import Action, Hook, Load, Write, registered
from ._reply import ToolError
from ._run import Refused, run


class Hooks(exports.Hooks):
    """componentize-py finds the export by this class's name."""

    def describe(self) -> list[hooks.Hook]:
        return [
            hooks.Hook(name, hook.description, hooks.Event[hook.event.upper()], hook.needs)
            for name, hook in registered.items()
        ]

    def after_load(self, name: str, load: hooks.Load) -> str | None:
        hook, event = _named(name), Load(load.url, load.title, dict(load.facts))
        return run("hook", lambda: _line(hook.function(event)))

    def before_action(self, name: str, action: hooks.Action) -> hooks.Verdict:
        facts = dict(action.facts)
        event = Action(action.kind, action.url, action.role, action.name, action.value, facts)
        return _guard(_named(name), event)

    def before_write(self, name: str, write: hooks.Write) -> hooks.Verdict:
        fields, facts = write.fields, dict(write.facts)
        event = Write(write.method, write.url, write.page_url, fields, write.is_complete, facts)
        return _guard(_named(name), event)


def _named(name: str) -> Hook:
    if name not in registered:
        raise Err(f"This plugin has no hook named {name}.")
    return registered[name]


def _guard(hook: Hook, event: Action | Write) -> hooks.Verdict:
    def judge() -> hooks.Verdict:
        try:
            note = _line(hook.function(event))
        except Refused as refusal:
            return hooks.Verdict_Refuse(str(refusal))
        return hooks.Verdict_Proceed() if note is None else hooks.Verdict_Note(note)

    return run("hook", judge)


def _line(answer: object) -> str | None:
    # A guard that returns False means to refuse, so no other value may pass for consent.
    if answer is not None and not isinstance(answer, str):
        raise ToolError(
            f"The hook returned a {type(answer).__name__}. "
            "Return None or a line of text, or call refuse(reason) in a guard."
        )
    return answer or None
