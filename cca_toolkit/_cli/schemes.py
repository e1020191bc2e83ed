import click

import cca_toolkit as cca
from cca_toolkit._cli import options


@click.command()
@click.argument("scheme", required=False)
@options.as_json
def schemes(scheme: str | None, as_json: bool) -> None:
    """List the labelling schemes, or show one in full.

    SCHEME is a name or a scheme file.
    """
    import msgspec

    from cca_toolkit._cli.tables import print_table
    from cca_toolkit._schemes import BUILTIN_SCHEMES

    shown = [cca.load_scheme(name) for name in (BUILTIN_SCHEMES if scheme is None else [scheme])]
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(shown if scheme is None else shown[0])))
    elif scheme is None:
        rows = ([each.name, "several" if each.multi_label else "one", ", ".join(each.names)] for each in shown)
        print_table(["Scheme", "Labels a citation", "Labels"], rows)
    else:
        _print_in_full(shown[0])


def _print_in_full(scheme: "cca.Scheme") -> None:
    from cca_toolkit._cli.tables import print_line, print_table

    print_line(f"{scheme.name}: {scheme.description}" if scheme.description else scheme.name, "bold")
    rows = ([label.name, label.definition, ", ".join(label.aliases), label.cito] for label in scheme.labels)
    print_table(["Label", "Definition", "Aliases", "CiTO"], rows)
    for target, mapping in scheme.mappings.items():
        changes = [f"{source} → {to or '(left out)'}" for source, to in mapping.labels.items() if source != to]
        print_line()
        print_line(f"To {target}: {', '.join(changes) or 'the same names'}")
        if mapping.lossy:
            print_line(f"  Lossy: {mapping.lossy}")
