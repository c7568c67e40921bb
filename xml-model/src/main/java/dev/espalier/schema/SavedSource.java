package dev.espalier.schema;

import dev.espalier.ReadLimits;
import dev.espalier.internal.bundle.Bundle;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.sample.StatisticsFormat;
import dev.espalier.internal.stored.Stored;
import dev.espalier.internal.stored.StoredWriter;
import dev.espalier.internal.stored.Vocabulary;
import dev.espalier.internal.text.Messages;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The part of a saved schema that tells what it was made from. */
final class SavedSource {
    private static final Vocabulary<SourceKind> KINDS = new Vocabulary<>(SourceKind.values(), SourceKind::label);

    private SavedSource() {}

    static void write(Origin origin, StoredWriter out) {
        out.text("kind", KINDS.of(Origins.kindOf(origin)));
        if (origin instanceof SampleOrigin samples) {
            out.object("statistics", () -> StatisticsFormat.write(samples.statistics(), out));
        }
        if (origin instanceof GrammarOrigin grammar) {
            Bundle bundle = grammar.bundle();
            out.text("main", bundle.main())
                    .flag("doctype", bundle.kind() == Bundle.Kind.DOCTYPE)
                    .objects(
                            "links",
                            bundle.links(),
                            link -> out.text("from", link.from())
                                    .text("location", link.location())
                                    .text("to", link.to()));
        }
        out.objects(
                "files",
                Origins.filesOf(origin).entrySet(),
                file -> out.text("name", file.getKey()).bytes("base64", file.getValue()));
    }

    private static Map<String, byte[]> files(Stored source) {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (Stored file : source.list("files", file -> file)) {
            files.put(relativeName(file.get("name").text()), file.get("base64").bytes());
        }
        return files;
    }

    static Origin read(Stored source, ElementGraph graph) {
        return switch (source.get("kind").word(KINDS)) {
            case XML_SAMPLES, JSON_SAMPLES ->
                new SampleOrigin(graph, StatisticsFormat.read(source.get("statistics"), graph.json()), files(source));
            case XSD, DTD -> new GrammarOrigin(graph, bundle(source), ReadLimits.DEFAULT, false);
            case CODE -> new CodeOrigin(graph);
        };
    }

    static Bundle bundle(Stored source) {
        Map<String, byte[]> files = files(source);
        Bundle.Kind kind = source.get("kind").word(KINDS) == SourceKind.XSD
                ? Bundle.Kind.XSD
                : source.flag("doctype") ? Bundle.Kind.DOCTYPE : Bundle.Kind.DTD;
        List<Bundle.Link> links = source.list(
                "links",
                link -> new Bundle.Link(
                        oneOf(files, link.get("from")), link.get("location").text(), oneOf(files, link.get("to"))));
        return new Bundle(kind, oneOf(files, source.get("main")), files, links);
    }

    private static String oneOf(Map<String, byte[]> files, Stored name) {
        Stored.check(files.containsKey(name.text()), "it lacks the source " + Messages.quote(name.text()));
        return name.text();
    }

    /** Users write these files out under their names, which therefore must stay inside the folder. */
    private static String relativeName(String name) {
        boolean inside = name.chars().noneMatch(c -> c == '\\' || c == ':' || c == 0)
                && Stream.of(name.split("/", -1))
                        .noneMatch(step -> List.of("", ".", "..").contains(step));
        Stored.check(inside, "the source " + Messages.quote(name) + " has no plain relative name");
        return name;
    }
}
