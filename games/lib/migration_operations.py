"""An operation that Django's migrations lack."""

from typing import Any

from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


class MoveModel(Operation):
    """Moves a model into the migration's app, with its rows and the keys that point to it."""

    reversible = False

    def __init__(self, source: str, name: str) -> None:
        """`source` is such as "accounts.group", and `name` is the model's from now on."""
        self.source, self.name = source, name

    def describe(self) -> str:
        return f"Move {self.source} here as {self.name}"

    def state_forwards(self, app_label: str, state: Any) -> None:
        old_app, old_name = self.source.split(".")
        moved = state.models[old_app, old_name].clone()
        moved.app_label, moved.name = app_label, self.name
        moved.options.pop("db_table", None)
        state.add_model(moved)
        for (app, model), each in list(state.models.items()):
            for name, field in list(each.fields.items()):
                _name, _path, arguments, options = field.deconstruct()
                if options.get("to") == self.source:
                    options["to"] = f"{app_label}.{self.name.lower()}"
                    state.alter_field(app, model, name, type(field)(*arguments, **options), True)
        state.remove_model(old_app, old_name)

    def database_forwards(
        self,
        app_label: str,
        schema_editor: BaseDatabaseSchemaEditor,
        from_state: ProjectState,
        to_state: ProjectState,
    ) -> None:
        model = to_state.apps.get_model(app_label, self.name)
        old, new = from_state.apps.get_model(self.source)._meta.db_table, model._meta.db_table
        schema_editor.alter_db_table(model, old, new)
        # A backup finds a table's sequence by its name.
        schema_editor.execute(f"ALTER SEQUENCE IF EXISTS {old}_id_seq RENAME TO {new}_id_seq")
