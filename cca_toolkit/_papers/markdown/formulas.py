"""Prints the TeX formulas that PDF converters write."""

from cca_toolkit._papers.block_builder import BlockBuilder
from cca_toolkit._papers.draft import Block
from cca_toolkit._papers.latex.typesetter import Typesetter


def with_printed_formulas(blocks: list[Block], name: str) -> list[Block]:
    typesetter = Typesetter(name)
    return [_printed(block, typesetter) if block.formulas else block for block in blocks]


def _printed(block: Block, typesetter: Typesetter) -> Block:
    builder = BlockBuilder(block.setting)
    done = 0
    for start, end in block.formulas:
        builder.add(block.text[done:start])
        opening = builder.length
        builder.add(typesetter.text_of(block.text[start:end]) + (" " if block.text[end - 2].isspace() else ""))
        builder.formulas.append((opening, builder.length))
        done = end
    builder.add(block.text[done:])
    printed = builder.block()
    return Block(printed.text, block.setting, formulas=printed.formulas)
