package dev.espalier.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.DataType;
import dev.espalier.SchemaLimits;
import dev.espalier.Source;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.layout.Decisions;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.layout.Planner;
import dev.espalier.internal.path.MemberPath;
import dev.espalier.internal.sample.Unused;
import dev.espalier.internal.stored.GraphFormat;
import dev.espalier.internal.stored.Stored;
import dev.espalier.internal.stored.StoredFormat;
import dev.espalier.internal.stored.StoredWriter;
import dev.espalier.internal.stored.Vocabulary;
import dev.espalier.internal.text.Messages;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The file of a saved schema. It holds what went into the layout, which is run again when the file is loaded. */
final class SavedSchema {
    private static final StoredFormat FORMAT = new StoredFormat("espalier-schema", 2, "saved schema");

    private static final Vocabulary<Layout> LAYOUTS = new Vocabulary<>(Layout.values(), layout -> switch (layout) {
        case COMPACT -> "compact";
        case PER_PATH -> "per-path";
        case PER_ELEMENT -> "per-element";
    });
    private static final Vocabulary<Naming> NAMINGS = new Vocabulary<>(Naming.values(), naming -> switch (naming) {
        case SNAKE_CASE -> "snake-case";
        case ORACLE -> "oracle";
    });
    private static final Vocabulary<Edit.Action> ACTIONS =
            new Vocabulary<>(Edit.Action.values(), action -> switch (action) {
                case SELECT -> "select";
                case EXCLUDE -> "exclude";
                case RENAME -> "rename";
                case RETYPE -> "retype";
                case REPEAT -> "repeat";
                case ENVELOPE_COLUMN -> "envelope-column";
                case ALL_TEXT -> "all-text";
                case PREFIX -> "table-prefix";
                case AS_XML -> "as-xml";
                case NAMES_AS_DATA -> "names-as-data";
                case NAMES_AS_COLUMNS -> "names-as-columns";
                case OPEN_WILDCARDS -> "open-wildcards";
                case INFER_TYPES -> "infer-types";
            });

    /** Above this many children, the graph of a trimmed grammar is far larger than its files and all that is used. */
    private static final int MOST_SAVED_CHILDREN = 20_000;

    private SavedSchema() {}

    static boolean isIn(Source source) {
        return FORMAT.starts(source);
    }

    static void write(Plan plan, SchemaChoices options, OutputStream stream) throws IOException {
        ElementGraph graph = plan.origin().graph();
        boolean importsAgain = options.keepsUsed()
                && plan.origin() instanceof GrammarOrigin grammar
                && grammar.isAsImported()
                && graph.nodes().stream()
                                .mapToLong(node -> node.children().size())
                                .sum()
                        > MOST_SAVED_CHILDREN;
        FORMAT.write(
                stream,
                out -> out.object("options", () -> write(options, out))
                        .object("decisions", () -> write(plan.decisions(), out))
                        .object(
                                importsAgain ? "import" : "graph",
                                importsAgain
                                        ? () -> out.name(graph.root().name())
                                        : () -> GraphFormat.write(graph, out))
                        .object("source", () -> SavedSource.write(plan.origin(), out)));
    }

    static HierarchicalSchema read(Source saved) {
        return FORMAT.read(saved, file -> {
            SchemaChoices options = options(file.get("options"));
            Decisions decisions = decisions(file.get("decisions"));
            SchemaLimits limits = options.limits();
            Stored source = file.get("source");
            Origin origin = file.find("import")
                    .<Origin>map(root -> GrammarOrigin.of(SavedSource.bundle(source), root.name(), limits))
                    .orElseGet(() -> SavedSource.read(source, GraphFormat.read(file.get("graph"))));
            if (file.get("version").integer() == 1) {
                ElementGraph graph = options.unused().removeFrom(origin.graph());
                List<Edit> edits = options.edits().stream()
                        .map(edit -> respelt(edit, graph))
                        .toList();
                options = new SchemaChoices(
                        options.layout(), options.naming(), options.limits(), edits, options.unused());
            }
            return new HierarchicalSchema(plan(origin, options, decisions), options);
        });
    }

    /** Version 1 passed over empty steps, {@code text()} and any prefix that a name did not need. */
    private static Edit respelt(Edit edit, ElementGraph graph) {
        String path = "";
        for (String step : Labels.split(edit.path())) {
            if (!step.matches("|\\.|text\\(\\)")) {
                boolean isLabel = MemberPath.ofLabels(path + "/" + step, graph, List.of()) != null;
                path += "/" + (isLabel ? step : step.replaceFirst("[^@:]+:", ""));
            }
        }
        return new Edit(edit.action(), path, edit.argument());
    }

    private static Plan plan(Origin origin, SchemaChoices options, Decisions decisions) {
        // A file names every group and column, so one that only claims high limits cannot make the layout explode.
        int fields = decisions.groups().stream()
                .mapToInt(group -> group.columns().size())
                .sum();
        SchemaLimits claimed = options.limits();
        SchemaLimits limits = claimed.withMaxFields(
                        Math.min(claimed.maxFields(), Math.max(fields, SchemaLimits.DEFAULT.maxFields())))
                .withMaxGroups(Math.min(
                        claimed.maxGroups(), Math.max(decisions.groups().size(), SchemaLimits.DEFAULT.maxGroups())));
        ElementGraph graph = options.unused().removeFrom(origin.graph());
        Plan plan = Planner.plan(origin, graph, options.edits(), options.style(), limits, decisions);
        Stored.check(
                plan.decisions().groups().equals(decisions.groups()), "its names are not those of its graph's groups");
        return plan;
    }

    private static void write(SchemaChoices options, StoredWriter out) {
        SchemaLimits limits = options.limits();
        out.text("layout", LAYOUTS.of(options.layout()))
                .text("naming", NAMINGS.of(options.naming()))
                .number("maxElements", limits.maxElements())
                .number("maxFields", limits.maxFields())
                .number("maxGroups", limits.maxGroups())
                .number("maxDepth", limits.maxDepth())
                .number("warnPorts", limits.warnPorts())
                .number("warnGroups", limits.warnGroups())
                .objects("edits", options.edits(), edit -> write(edit, out))
                .objects(
                        "unused",
                        options.unused().members().entrySet(),
                        type -> out.text("key", type.getKey()).texts("members", type.getValue()));
    }

    private static SchemaChoices options(Stored options) {
        SchemaLimits limits = new SchemaLimits(
                options.get("maxElements").integer(),
                options.get("maxFields").integer(),
                options.get("maxGroups").integer(),
                options.get("maxDepth").integer(),
                options.get("warnPorts").integer(),
                options.get("warnGroups").integer());
        Map<String, Set<String>> unused = new HashMap<>();
        for (Stored type : options.list("unused", type -> type)) {
            unused.put(type.get("key").text(), Set.copyOf(type.list("members", Stored::text)));
        }
        return new SchemaChoices(
                options.get("layout").word(LAYOUTS),
                options.get("naming").word(NAMINGS),
                limits,
                options.list("edits", SavedSchema::edit),
                new Unused(unused));
    }

    private static void write(Edit edit, StoredWriter out) {
        out.text("action", ACTIONS.of(edit.action())).textIfAny("path", edit.path());
        if (edit.action() == Edit.Action.RETYPE || edit.action() == Edit.Action.INFER_TYPES) {
            out.textIfAny("type", edit.argument().replaceFirst("^big_", "big-"));
        } else {
            out.textIfAny("name", edit.argument());
        }
    }

    private static Edit edit(Stored edit) {
        Edit.Action action = edit.get("action").word(ACTIONS);
        String argument = switch (action) {
            case RENAME, ENVELOPE_COLUMN, PREFIX -> name(edit.get("name"));
            case RETYPE -> DataType.parse(edit.get("type").text()).toString();
            case INFER_TYPES -> edit.text("type");

            default -> "";
        };
        return new Edit(action, edit.text("path"), argument);
    }

    private static void write(Decisions decisions, StoredWriter out) {
        Map<Boolean, List<String>> children = decisions.folded().keySet().stream()
                .sorted()
                .collect(Collectors.partitioningBy(key -> decisions.folded().getOrDefault(key, false)));
        out.number("threshold", decisions.threshold())
                .texts("folded", children.getOrDefault(true, List.of()))
                .texts("notFolded", children.getOrDefault(false, List.of()))
                .objects(
                        "groups",
                        decisions.groups(),
                        group -> out.text("name", group.name())
                                .text("path", group.path())
                                .text("key", group.typeKey())
                                .map("columns", group.columns()));
    }

    private static Decisions decisions(Stored decisions) {
        Map<String, Boolean> folded = new TreeMap<>();
        decisions.list("folded", Stored::text).forEach(key -> folded.put(key, true));
        decisions.list("notFolded", Stored::text).forEach(key -> folded.put(key, false));
        List<Decisions.GroupNames> groups = decisions.list(
                "groups",
                group -> new Decisions.GroupNames(
                        group.get("key").text(),
                        group.get("path").text(),
                        name(group.get("name")),
                        group.map("columns", SavedSchema::name)));
        return new Decisions(decisions.get("threshold").integer(), folded, groups);
    }

    /** Names become files and tables, so a file must not smuggle in one that the layout would never give. */
    private static String name(Stored stored) {
        String name = stored.text();
        boolean valid = !name.isEmpty()
                && name.getBytes(UTF_8).length <= Planner.MAX_NAME_BYTES
                && name.chars().allMatch(c -> c == '_' || c > 127 || Character.isLetterOrDigit(c));
        Stored.check(valid, valid ? "" : Messages.quote(name) + " is no valid name");
        return name;
    }
}
