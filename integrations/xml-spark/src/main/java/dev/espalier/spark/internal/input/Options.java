package dev.espalier.spark.internal.input;

import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaLimits;
import dev.espalier.parse.View;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Reject;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** The options of a read. Their names ignore case, as Spark's do; those with a dot are Hadoop's settings. */
public final class Options implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final List<String> NAMES = List.of(
            "schema",
            "root",
            "catalog",
            "group",
            "row",
            "columns",
            "layout",
            "naming",
            "allText",
            "badValues",
            "unknownContent",
            "badFiles",
            "validate",
            "threads",
            "firstOrdinal",
            "maxElements",
            "maxFields",
            "maxGroups",
            "maxDepth",
            "maxNesting",
            "maxValueSize",
            "maxAttributes",
            "maxNames",
            "maxDigits",
            "maxAmplification",
            "path",
            "paths");

    /** One of a list of columns. A comma or a line break in a quoted value does not end it. */
    private static final Pattern COLUMN = Pattern.compile("(?:[^,\\n'\"]++|'[^']*+'|\"[^\"]*+\"|['\"])++");

    private final HashMap<String, String> values = new HashMap<>();
    private final HashMap<String, String> hadoopSettings = new HashMap<>();

    /** @throws EspalierException if an option is unknown, since a misspelt one would change the result unnoticed */
    public Options(Map<String, String> given) {
        given.forEach((name, value) -> {
            if (name.contains(".")) {
                hadoopSettings.put(name, value);
            } else {
                values.put(known(name), value);
            }
        });
    }

    private static String known(String name) {
        return NAMES.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new EspalierException(
                        "There is no option \"" + name + "\". The options are " + String.join(", ", NAMES) + "."));
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(values.get(name));
    }

    Map<String, String> hadoopSettings() {
        return hadoopSettings;
    }

    /** Returns what was passed to {@code load}: Spark puts one path in an option, and several in a JSON array. */
    public List<String> paths() {
        List<String> paths = new ArrayList<>();
        text("path").ifPresent(paths::add);
        try {
            text("paths")
                    .ifPresent(json ->
                            Collections.addAll(paths, JsonMapper.shared().readValue(json, String[].class)));
        } catch (JacksonException e) {
            throw wrong("paths", "a JSON array of paths");
        }
        return paths;
    }

    /** Returns the view that the options row and columns describe, if they are given. */
    public Optional<View> view() {
        if (text("row").isEmpty() && text("columns").isEmpty()) {
            return Optional.empty();
        }
        boolean otherGroup = text("group")
                .filter(group -> !group.equals(Reject.GROUP.name()))
                .isPresent();
        if (otherGroup || text("row").isEmpty() || text("columns").isEmpty()) {
            throw new EspalierException("Set either the option group, or both of the options row and columns.");
        }
        View view = View.rows(text("row").orElseThrow());
        for (Matcher column = COLUMN.matcher(text("columns").orElseThrow()); column.find(); ) {
            String[] nameAndPath = column.group().split("=", 2);
            if (nameAndPath.length == 2 && !nameAndPath[0].contains("[")) {
                view = view.column(nameAndPath[0].strip(), nameAndPath[1].strip());
            } else if (!column.group().isBlank()) {
                throw wrong("columns", "names with paths, such as \"item=Item/Name, id=../@id\"");
            }
        }
        return Optional.of(view);
    }

    boolean flag(String name) {
        String value = text(name).orElse("false").strip();
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw wrong(name, "true or false");
        }
        return Boolean.parseBoolean(value);
    }

    <E extends Enum<E>> Optional<E> choice(String name, E[] choices) {
        return text(name)
                .map(value -> Stream.of(choices)
                        .filter(choice -> spell(choice.name()).equals(spell(value.strip())))
                        .findFirst()
                        .orElseThrow(() -> wrong(
                                name,
                                Stream.of(choices)
                                        .map(choice -> spell(choice.name()))
                                        .collect(Collectors.joining(", ", "one of ", "")))));
    }

    private static String spell(String choice) {
        return choice.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    OnProblem policy(String name) {
        return choice(name, OnProblem.values()).orElse(OnProblem.FAIL);
    }

    public int firstOrdinal() {
        return number("firstOrdinal", 0, 0, Integer.MAX_VALUE);
    }

    ReadLimits readLimits() {
        ReadLimits usual = ReadLimits.DEFAULT;
        return new ReadLimits(
                limit("maxNesting", usual.maxNesting()),
                number("maxValueSize", usual.maxValueSize(), 1, 1 << 30),
                limit("maxAttributes", usual.maxAttributes()),
                limit("maxNames", usual.maxNames()),
                limit("maxDigits", usual.maxDigits()),
                limit("maxAmplification", usual.maxAmplification()));
    }

    SchemaLimits schemaLimits(SchemaLimits usual) {
        return usual.withMaxElements(limit("maxElements", usual.maxElements()))
                .withMaxFields(limit("maxFields", usual.maxFields()))
                .withMaxGroups(limit("maxGroups", usual.maxGroups()))
                .withMaxDepth(limit("maxDepth", usual.maxDepth()));
    }

    int limit(String name, int usual) {
        return number(name, usual, 1, Integer.MAX_VALUE);
    }

    private int number(String name, int usual, int least, int most) {
        String value = text(name).orElse(Integer.toString(usual)).strip();
        long number = value.matches("\\d{1,10}") ? Long.parseLong(value) : -1;
        if (number < least || number > most) {
            throw wrong(name, "a whole number from " + least + " to " + most);
        }
        return (int) number;
    }

    private EspalierException wrong(String name, String wanted) {
        return new EspalierException(
                "The option " + name + " needs " + wanted + ", found \"" + values.get(name) + "\"");
    }
}
