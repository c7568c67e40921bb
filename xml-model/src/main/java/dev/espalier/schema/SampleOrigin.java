package dev.espalier.schema;

import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.sample.Statistics;
import java.util.Map;

/**
 * What was inferred from samples.
 *
 * @param statistics never to be changed; an update works on a copy
 * @param files the samples that the user asked to keep
 */
record SampleOrigin(ElementGraph graph, Statistics statistics, Map<String, byte[]> files) implements Origin {
    @Override
    public boolean isInferred() {
        return true;
    }
}
