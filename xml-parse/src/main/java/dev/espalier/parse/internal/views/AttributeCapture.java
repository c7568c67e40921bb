package dev.espalier.parse.internal.views;

import dev.espalier.internal.path.Comparison;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;

/** Makes matches of the attributes that an edge leads to, or else of the schema's default. */
final class AttributeCapture extends Task {
    private final Frame frame;
    private final Edge edge;
    private final Origin origin;
    private final Gate gate;
    private final NameBindings names;
    private final Collector collector;

    AttributeCapture(Frame frame, Edge edge, Seeker seeker, NameBindings names, Collector collector) {
        this.frame = frame;
        this.edge = edge;
        this.origin = seeker.origin();
        this.gate = seeker.gate();
        this.names = names;
        this.collector = collector;
    }

    @Override
    void run() {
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
                    offer(reader.attributeValue(i), condition.and(named));
                }
            }
        }
        Chars byDefault = !found && edge.step.defaulted() ? collector.defaultOf(edge, frame) : null;
        if (byDefault != null) {
            offer(byDefault, condition);
        }
    }

    private void offer(Chars value, Condition condition) {
        for (Target target : edge.target.targets) {
            Cell cell = origin.cell(target);
            Comparison comparison = target.comparison();
            if (cell.wants(condition) && (comparison == null || comparison.holdsFor(value))) {
                Match match = collector.match(cell, condition);
                if (target.needsText() && comparison == null) {
                    match.startText();
                    match.append(value);
                    collector.count(match);
                }
                cell.add(match);
            }
        }
    }
}
