from cca_toolkit._records import Reference, Work


def entry(index, name, year, raw=None):
    note = f'<note type="raw_reference">{raw}</note>' if raw else ""
    return f"""<biblStruct xml:id="b{index}"><analytic><title level="a">On dunes</title>
        <author><persName><forename>T</forename><surname>{name}</surname></persName></author>
        <idno type="DOI">10.5555/{index}</idno></analytic><monogr><title level="j">Sand</title>
        <imprint><biblScope unit="volume">4</biblScope><date when="{year}-05"/></imprint></monogr>{note}</biblStruct>"""


ENTRIES = entry(0, "Abara", 2001) + entry(1, "Brisk", 2002) + entry(2, "Corvo", 2003)


def tei(body, entries=ENTRIES):
    return f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
        <titleStmt><title>Moving sand</title></titleStmt><publicationStmt><date when="2020"/></publicationStmt>
        <sourceDesc><biblStruct><analytic><author><persName><surname>Tembo</surname></persName></author></analytic>
        <idno type="DOI">10.5555/sand</idno></biblStruct></sourceDesc></fileDesc></teiHeader>
        <text><body>{body}</body>
        <back><div type="references"><listBibl>{entries}</listBibl></div></back></text></TEI>"""


def ref(text, index=None):
    return f'<ref type="bibr">{text}</ref>' if index is None else f'<ref type="bibr" target="#b{index}">{text}</ref>'


def test_the_citing_work_and_reference_fields(read):
    paper = read(tei(f"<div><p>It moves {ref('[1]', 0)}.</p></div>"))
    assert paper.work == Work(title="Moving sand", authors=["Tembo"], year=2020, doi="10.5555/sand")
    raw = "Abara. 2001. On dunes. Sand. 4"
    assert paper.references[0] == Reference(
        id="b0", title="On dunes", authors=["Abara"], year=2001, doi="10.5555/0", raw=raw
    )


def test_a_marker_without_a_target_is_linked_by_number_or_kept(links):
    body = f"<div><p>It moves {ref('[2]')} fast {ref('[30]')} for p in {ref('[0, 1]')}.</p></div>"
    assert links(tei(body)) == [("[2]", ["b1"]), ("[30]", [])]


def test_split_and_untargeted_author_year_tags_make_one_segment(links):
    body = f"<div><p>It moves {ref('(Abara, 2001;', 0)}{ref('Corvo, 2003)')}.</p></div>"
    assert links(tei(body)) == [("(Abara, 2001;Corvo, 2003)", ["b0", "b2"])]


def test_printed_labels_overrule_targets_after_entries_ran_together(links):
    entries = (
        entry(0, "Abara", 2001, "1. Abara T. On dunes. 2001. 2. Brisk T. On grass. 2002.")
        + entry(1, "Corvo", 2003, "3. Corvo T. On wind. 2003.")
        + entry(2, "Dunst", 2004, "4. Dunst T. On rain. 2004.")
    )
    body = f"<div><p>Wind {ref('[3]', 2)} and rain {ref('[4]')}.</p></div>"
    assert links(tei(body, entries)) == [("[3]", ["b1"]), ("[4]", ["b2"])]


def test_without_printed_labels_a_number_counts_on_from_the_nearest_target(links):
    body = f"<div><p>Wind {ref('[3]', 1)} and rain {ref('[4]')}.</p></div>"
    assert links(tei(body)) == [("[3]", ["b1"]), ("[4]", ["b2"])]


def test_flat_headings_become_paths(cite):
    heads = ['<head n="2">Methods</head>', '<head n="2.1">Sieves</head>', "<head>2.2 Scales</head>"]
    heads += ["<head>Brass</head>", '<head n="3.1">Wind</head>', "<head>Discussion</head>", "<head>Rain</head>"]
    body = "".join(f"<div>{head}<p>See {ref('[1]', 0)}.</p></div>" for head in heads)
    assert [citation.section for citation in cite(tei(body))] == [
        *("Methods", "Methods > Sieves", "Methods > Scales", "Methods > Scales > Brass"),
        *("Wind", "Discussion", "Discussion > Rain"),
    ]


def test_sentence_tags_and_bare_superscripts(cite):
    body = f"<div><p><s>Dunes move. {ref('1,', 0)}{ref('3', 2)}</s><s>Grass holds them.</s></p></div>"
    (citation,) = cite(tei(body))
    assert (citation.sentence, citation.segment, citation.after) == ("Dunes move. 1,3", "1,3", ["Grass holds them."])


def test_floats_and_notes_have_their_places(cite):
    body = f"""<div><head>Results</head><p>It moves<ref type="foot" target="#n1">1</ref> {ref("[1]", 0)}.</p></div>
        <figure><figDesc>After {ref("[2]", 1)}.</figDesc></figure>
        <figure type="table"><table><row><cell>Brass</cell><cell>{ref("[3]", 2)}</cell></row></table></figure>
        <note place="foot" xml:id="n1">Slowly {ref("[2]", 1)}.</note>"""
    assert [(c.place, c.section, c.sentence, c.before + c.after) for c in cite(tei(body))] == [
        ("body", "Results", "It moves [1].", []),
        ("caption", None, "After [2].", []),
        ("table", None, "Brass | [3]", []),
        ("footnote", "Results", "Slowly [2].", []),
    ]
