package dev.espalier.parse.internal.views;

import dev.espalier.internal.path.NodePath;
import java.util.Map;

/** A view as it is asked for: the path of its rows, their table, and the prefixes of all its paths. */
public record ViewSpec(NodePath rows, TableSpec table, Map<String, String> namespaces) {}
