package dev.espalier.parse.internal.views;

import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import java.util.List;

/** Makes matches of the attributes that an edge leads to, or else of the schema's default. */
final class AttributeCapture implements Runnable {
    /** In place of the index of an attribute that the schema supplies. */
    private static final int DEFAULTED = -1;

    private final ElementFrame frame;
    private final PathEdge edge;
    private final LevelOrigin origin;
    private final Gate gate;
    private final NameBindings names;
    private final MatchCollector collector;

    AttributeCapture(
            ElementFrame frame, PathEdge edge, ActiveState active, NameBindings names, MatchCollector collector) {
        this.frame = frame;
        this.edge = edge;
        this.origin = active.origin();
        this.gate = active.gate();
        this.names = names;
        this.collector = collector;
    }

    @Override
    public void run() {
        Condition condition = gate.condition;
        if (condition.fails()) {
            return;
        }
        DocumentReader reader = collector.reader;
        boolean found = false;
        for (int i = 0; i < reader.attributeCount(); i++) {
            if (edge.takes(reader.attributeLocalName(i))) {
                Condition named = names.test(edge, reader.attributeNamespace(i), "");
                if (!named.fails()) {
                    found = true;
                    offer(i, reader.attributeValue(i), condition.and(named));
                }
            }
        }
        Chars byDefault = !found && edge.step.defaulted() ? collector.defaultOf(edge, frame) : null;
        if (byDefault != null) {
            offer(DEFAULTED, byDefault, condition);
        }
    }

    private void offer(int attribute, Chars value, Condition condition) {
        DocumentReader reader = collector.reader;
        for (PathTarget target : edge.target.targets) {
            MatchCell cell = origin.cell(target);
            Condition first = target.path().alternative() == null
                    ? condition
                    : frame.once(List.of(cell, attribute == DEFAULTED ? edge.step.label() : attribute), condition);
            if (!target.path().endsInName()) {
                collector.offer(cell, value, first);
            } else if (attribute != DEFAULTED) {
                collector.offer(
                        cell,
                        collector.name(target, reader.attributePrefix(attribute), reader.attributeLocalName(attribute)),
                        first);
            }
        }
    }
}
