package dev.espalier;

import static dev.espalier.Setting.Scope.BUILD;
import static dev.espalier.Setting.Scope.FLATTEN;
import static dev.espalier.Setting.Scope.FRAME;
import static dev.espalier.Setting.Scope.KINDS;
import static dev.espalier.Setting.Scope.LOAD;
import static dev.espalier.Setting.Scope.OUTPUT;
import static dev.espalier.Setting.Scope.READ;
import static dev.espalier.Setting.Scope.SHAPE;
import static dev.espalier.Setting.Scope.VIEW;
import static dev.espalier.SettingType.FILES;
import static dev.espalier.SettingType.FLAG;
import static dev.espalier.SettingType.NUMBER;
import static dev.espalier.SettingType.POLICY;
import static dev.espalier.SettingType.TOGGLE;
import static dev.espalier.SettingType.list;
import static dev.espalier.SettingType.oneOf;
import static dev.espalier.SettingType.text;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The table of everything that can be set by name. The command, Spark and the JDBC driver offer its entries by their
 * {@link Scope}, and collect the values in {@link Settings}. An error names a setting by its {@link #hint()}.
 */
@SuppressWarnings("ImmutableEnumChecker") // Its fields are immutable.
public enum Setting {
    SCHEMA(FILES, "XSDs or a folder of them, a DTD or a saved schema. Without it, the schema is inferred.", SHAPE),
    ROOT(
            text("NAME"),
            "The root element, as name or {namespace}name. Documents of other kinds are only counted.",
            SHAPE),
    ALL_KINDS(
            FLAG,
            "Expect several kinds of document: look through bulk files, and infer the schemas that are not given.",
            KINDS),
    CATALOG(FILES, "An XML catalog that resolves the schema's remote locations.", SHAPE),
    LAYOUT(oneOf("compact", "per-path", "per-element"), "How elements are divided into groups (compact).", SHAPE),
    NAMING(oneOf("snake-case", "oracle"), "The style of the names of groups and columns (snake-case).", SHAPE),
    SELECT(list("PATH"), "Keep only these paths.", SHAPE),
    EXCLUDE(list("PATH"), "Leave out these paths.", SHAPE),
    KEEP_USED_BY(FILES, "Keep only what these documents use.", SHAPE),
    KEEP_USED(FLAG, "Keep only what the inputs use, as is done anyway with a schema that is over a limit.", SHAPE),
    OPEN_WILDCARDS(FLAG, "Give what an XSD's wildcards take groups and columns, in place of XML text.", SHAPE),
    AS_XML(list("PATH"), "Keep all that is inside these elements as one column of XML text.", SHAPE),
    NAMES_AS_DATA(list("PATH"), "Make the children of these elements rows of one group, with a name column.", SHAPE),
    NAMES_AS_COLUMNS(
            list("PATH"), "Infer a column or group for each child of these elements, whatever their names.", SHAPE),
    RENAME(list("PATH=NAME"), "Name the group or column at a path.", SHAPE),
    TABLE_PREFIX(text("TEXT"), "Put this before the name of each group.", SHAPE),
    TYPE(
            SettingType.types("PATH=TYPE"),
            "Override a type, such as //price=decimal(12,2) or //day=date(dd-MM-yyyy).",
            SHAPE),
    INFER_TYPES(FLAG, "Infer types from the inputs for what an XSD or DTD calls a string.", SHAPE),
    ALL_TEXT(FLAG, "Read every value as text.", SHAPE),
    REPEATING(list("PATH"), "Declare that an element repeats.", SHAPE),
    MAX_ELEMENTS(NUMBER, "The most element declarations in a schema (9999).", SHAPE),
    MAX_FIELDS(NUMBER, "The most data columns in a schema (10000).", SHAPE),
    MAX_GROUPS(NUMBER, "The most groups in a schema (500).", SHAPE),
    MAX_DEPTH(NUMBER, "The most levels in a schema (20).", SHAPE),

    MAX_NESTING(NUMBER, "How deep a document may nest (1000).", READ),
    MAX_VALUE_SIZE(NUMBER, "The most characters in one value (268435456).", READ),
    MAX_ATTRIBUTES(NUMBER, "The most attributes on one element (10000).", READ),
    MAX_NAMES(NUMBER, "The most distinct names in a document (30000).", READ),
    MAX_DIGITS(NUMBER, "The most digits in a number (1000).", READ),
    MAX_AMPLIFICATION(NUMBER, "How many times its size entities may grow a document (10).", READ),
    TEMP(text("DIR"), "The folder for temporary files (the system's).", READ),

    DOCUMENTS_AT(text("PATH"), "Take each element at this path for a document, such as /Envelope/Body/*.", FRAME),
    ENVELOPE_COLUMN(list("NAME=PATH"), "Give each root row a value of its envelope, such as id=//MessageID.", FRAME),
    MULTI_DOCUMENT(FLAG, "A file holds several documents, or records with no root.", FRAME),
    ALIAS_NAMESPACE(SettingType.lines("FROM=TO"), "Read the namespace FROM, which may be empty, as TO.", FRAME),
    INPUT_ENCODING(text("NAME"), "The encoding of the documents, whatever they declare.", FRAME),

    BAD_VALUES(POLICY, "What becomes of a value that does not fit its type (fail).", FLATTEN),
    UNKNOWN_CONTENT(POLICY, "What becomes of content that the schema does not know (fail).", FLATTEN),
    BAD_FILES(POLICY, "What becomes of a file that fails, which then gives no rows (fail).", FLATTEN),
    KEEP_COMMENTS(TOGGLE, "Keep comments in _shape, to build them back (only in the driver).", FLATTEN),
    VALIDATE(TOGGLE, "Check documents against the XSD (only those built with a mapping).", FLATTEN, BUILD),
    MAX_FAULTS(NUMBER, "The most faults that validation lists for one file (10000).", FLATTEN, BUILD),
    THREADS(NUMBER, "How many threads work.", FLATTEN, BUILD),

    ROW(text("PATH"), "The elements that are the rows of a view, such as /Invoice/InvoiceLine.", VIEW),
    COLUMN(list("NAME=PATH"), "Its columns, each with a path from the row, such as item=Item/Name.", VIEW),
    FIRST(list("NAME"), "Take the first of a column's matches.", VIEW),
    JOINED(SettingType.lines("NAME[=SEPARATOR]"), "Join a column's matches (with a comma and a space).", VIEW),
    LIST(list("NAME"), "List all of a column's matches.", VIEW),
    AS(SettingType.types("NAME=TYPE"), "Give a column a type, such as total=decimal.", VIEW),
    NAMESPACE(SettingType.lines("PREFIX=URI"), "Bind a prefix for the paths.", VIEW),
    SOURCE_COLUMN(text("NAME"), "Start each row with the name of its file.", VIEW),

    INDENT(SettingType.COUNT, "Spaces for each level; with 0, no line breaks are added.", OUTPUT),
    ENCODING(text("NAME"), "The encoding of the document that is written (UTF-8).", OUTPUT),
    DECLARATION(TOGGLE, "Write the XML declaration (true).", OUTPUT),
    ILLEGAL_CHARACTERS(oneOf("fail", "replace", "remove"), "For characters that XML cannot carry (fail).", OUTPUT),
    XML_VERSION(
            oneOf("1.0", "1.1"), "The version of XML; 1.1 can carry control characters (as it was, or 1.0).", OUTPUT),
    STANDALONE(oneOf("yes", "no"), "What the XML declaration says about standalone (as it was).", OUTPUT),
    LINE_END(oneOf("lf", "crlf"), "How lines end.", OUTPUT),
    DOCTYPE(text("LOCATION"), "Write a DOCTYPE that names this DTD.", OUTPUT),
    DOCTYPE_PUBLIC(text("ID"), "The public identifier of that DTD.", OUTPUT),
    INSTRUCTION(
            SettingType.lines("TEXT"),
            "Write a processing instruction before the root: its name, a space and the rest.",
            OUTPUT),
    PREFIX(SettingType.lines("PREFIX=URI"), "Write a namespace with this prefix; with none, as the default.", OUTPUT),
    SCHEMA_LOCATION(SettingType.lines("[NAMESPACE ]XSD"), "Name an XSD in the root's xsi:schemaLocation.", OUTPUT),

    WRAPPER(text("NAME"), "Put the documents of all root rows in this element.", BUILD),
    OCCURRENCE_CHECKS(TOGGLE, "Refuse missing required values and wrong numbers of elements (true).", BUILD),

    MODE(
            oneOf("append", "replace", "create"),
            "Add to the tables, delete their rows first, or only create them (append).",
            LOAD),
    CHANGED(oneOf("fail", "replace", "add"), "For a file that was loaded with other content (fail).", LOAD),
    EVOLVE(
            oneOf("none", "safe", "all"),
            "How tables may change: not at all, by adding and widening, or by migrating rows too (safe; all for an inferred schema).",
            LOAD),
    DRY_RUN(FLAG, "Print what a load would change, and change nothing.", LOAD),
    USE_VIEWS(FLAG, "Make a SQL view for each use of a shared table that has rows.", LOAD);

    /** The work that a setting applies to. */
    public enum Scope {
        /** Making a schema. */
        SHAPE,
        /** Reading anything: a document, a sample, a schema file or a table. */
        READ,
        /** Finding the documents in a source, whether to flatten them or to make a schema of them. */
        FRAME,
        /** Turning documents into rows. */
        FLATTEN,
        /** Sorting documents of several kinds. */
        KINDS,
        /** Describing a view. */
        VIEW,
        /** Writing a document, whether it is built or composed. */
        OUTPUT,
        /** Turning rows into documents. */
        BUILD,
        /** Loading a database. */
        LOAD
    }

    /** A hint, with the sentence before it if the hint ends that and the sentence is not the first. */
    private static final Pattern HINT =
            Pattern.compile("((?<=\\.) [A-Z][^.]*?)? \\(setting (\\w+)(?:=([\\w-]+))?\\)(\\.)?");

    private final SettingType type;
    private final String help;
    private final List<Scope> scopes;
    private final String camelCase;

    Setting(SettingType type, String help, Scope... scopes) {
        this.type = type;
        this.help = help;
        this.scopes = List.of(scopes);
        StringBuilder joined = new StringBuilder();
        for (String word : name().split("_", -1)) {
            String small = word.toLowerCase(Locale.ROOT);
            joined.append(joined.isEmpty() ? small : word.charAt(0) + small.substring(1));
        }
        this.camelCase = joined.toString();
    }

    /** Returns the settings that apply to any of some kinds of work. */
    public static List<Setting> in(Scope... scopes) {
        return Stream.of(values())
                .filter(setting -> !Collections.disjoint(setting.scopes, List.of(scopes)))
                .toList();
    }

    /** Finds a setting, whether it is spelled {@code maxDepth}, {@code max-depth} or {@code MAX_DEPTH}. */
    public static Optional<Setting> find(String name) {
        String letters = name.replace("-", "").replace("_", "");
        return Stream.of(values())
                .filter(setting -> setting.spelled("").equalsIgnoreCase(letters))
                .findFirst();
    }

    /** Returns which values it takes. */
    public SettingType type() {
        return type;
    }

    /** Returns what it does, with the default in parentheses. */
    public String help() {
        return help;
    }

    /** Returns the name in lower case, with a separator between its words. */
    public String spelled(String separator) {
        return name().toLowerCase(Locale.ROOT).replace("_", separator);
    }

    /** Returns how a message names it, after a sentence of advice: {@code " (setting maxDepth)"}. */
    public String hint() {
        return " (setting " + this + ")";
    }

    /** As {@link #hint()}, with the value to give it. */
    public String hint(String value) {
        return " (setting " + this + "=" + value + ")";
    }

    /**
     * Rewrites the hints in a message for a front end.
     *
     * @param spelling takes a setting and its value, which may be empty, and gives nothing if it cannot be set there.
     *     That advice is then left out.
     */
    public static String respell(String message, BiFunction<Setting, String, Optional<String>> spelling) {
        return HINT.matcher(message).replaceAll(hint -> {
            String advice = hint.group(1) == null ? "" : hint.group(1);
            String end = hint.group(4) == null ? "" : ".";
            return Matcher.quoteReplacement(find(hint.group(2))
                    .flatMap(setting -> spelling.apply(setting, hint.group(3) == null ? "" : hint.group(3)))
                    .map(spelled -> advice + " (" + spelled + ")" + end)
                    .orElse(advice.isEmpty() || end.isEmpty() ? advice + end : ""));
        });
    }

    /** Returns the name as Java and Spark spell it, such as {@code maxDepth}. */
    @Override
    public String toString() {
        return camelCase;
    }
}
