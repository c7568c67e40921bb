package dev.espalier.parse.internal.views;

import dev.espalier.internal.paths.Route;
import java.util.Map;

/** A view as it is asked for: the path of its rows, their table, and the prefixes of all its paths. */
public record ViewSpec(Route rows, TableSpec table, Map<String, String> namespaces) {}
