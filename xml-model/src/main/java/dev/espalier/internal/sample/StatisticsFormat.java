package dev.espalier.internal.sample;

import static java.util.Objects.requireNonNull;

import dev.espalier.ValueType;
import dev.espalier.internal.json.JsonKind;
import dev.espalier.internal.stored.GraphFormat;
import dev.espalier.internal.stored.Stored;
import dev.espalier.internal.stored.StoredWriter;
import dev.espalier.internal.stored.Vocabulary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Stores statistics as a list of contents, which members name by position; the first is the document. */
public final class StatisticsFormat {
    private static final Vocabulary<JsonKind> KINDS = new Vocabulary<>(JsonKind.values(), JsonKind::label);
    private static final Vocabulary<MapKeys> MAP_KEYS = new Vocabulary<>(MapKeys.values(), keys -> switch (keys) {
        case NONE -> "";
        case DATA -> "data";
        case ALL -> "all";
    });

    private StatisticsFormat() {}

    public static void write(Statistics statistics, StoredWriter out) {
        List<SampledContent> contents = statistics.document.reachableWithAttributes();
        Map<SampledContent, Integer> indexes = new HashMap<>();
        contents.forEach(content -> indexes.put(content, indexes.size()));
        out.map("prefixes", statistics.prefixes).objects("contents", contents, content -> {
            out.numberUnless(0, "count", content.count)
                    .textIfAny("type", content.type == null ? "" : GraphFormat.TYPES.of(content.type))
                    .numberUnless(0, "scale", ValueTypes.isExactNumber(content.type) ? content.scale : 0)
                    .numberUnless(0, "wholeDigits", ValueTypes.isExactNumber(content.type) ? content.wholeDigits : 0)
                    .flag("hasText", content.hasText)
                    .numberUnless(0, "textRuns", content.textRuns)
                    .texts("kinds", content.kinds.stream().map(KINDS::of).toList())
                    .textIfAny(
                            "usualKind",
                            content.usualKind == null || !content.mixesKinds() ? "" : KINDS.of(content.usualKind))
                    .flag("wasSingle", content.wasSingle)
                    .textIfAny("mapKeys", MAP_KEYS.of(content.mapKeys))
                    .objects("subtypes", content.subtypes, out::name);
            out.objects("attributes", content.attributes.list(), member -> write(member, indexes, out));
            out.objects("children", content.children.list(), member -> write(member, indexes, out));
        });
    }

    private static void write(SampledMember member, Map<SampledContent, Integer> indexes, StoredWriter out) {
        out.name(member.name)
                .number("content", requireNonNull(indexes.get(member.content)))
                .number("count", member.count)
                .numberUnless(0, "positions", member.positions)
                .flag("repeats", member.repeats)
                .flag("nillable", member.nillable)
                .flag("inArray", member.inArray)
                .flag("alone", member.alone)
                .flag("published", member.published)
                .flag("anyFollows", member.followers.names().isEmpty());
        member.followers
                .names()
                .ifPresent(names -> out.objects(
                        "followers",
                        names.stream().distinct().sorted(SampledMembers.BY_NAME).toList(),
                        out::name));
    }

    public static Statistics read(Stored stored, boolean json) {
        Statistics statistics = new Statistics(json);
        statistics.prefixes.putAll(stored.map("prefixes", Stored::text));
        List<Stored> parts = stored.list("contents", part -> part);
        List<SampledContent> contents = new ArrayList<>(List.of(statistics.document));
        while (contents.size() < parts.size()) {
            contents.add(new SampledContent());
        }
        for (int i = 0; i < parts.size(); i++) {
            Stored part = parts.get(i);
            SampledContent content = contents.get(i);
            content.count = part.number("count");
            content.type =
                    part.find("type").map(type -> type.word(GraphFormat.TYPES)).orElse(null);
            // Version 1 had a scale only if it was unusual.
            content.scale = part.find("scale")
                    .or(() -> part.find("unusualScale"))
                    .map(Stored::integer)
                    .orElse(0);
            content.wholeDigits = part.find("wholeDigits").map(Stored::integer).orElse(0);
            content.hasText = part.flag("hasText");
            content.textRuns = part.number("textRuns");
            content.kinds.addAll(part.list("kinds", kind -> kind.word(KINDS)));
            content.usualKind =
                    part.find("usualKind").map(kind -> kind.word(KINDS)).orElse(null);
            content.wasSingle = part.flag("wasSingle");
            content.mapKeys =
                    part.find("mapKeys").map(keys -> keys.word(MAP_KEYS)).orElse(MapKeys.NONE);
            content.subtypes.addAll(part.list("subtypes", Stored::name));
            part.list("attributes", member -> member(member, contents, statistics))
                    .forEach(content.attributes::add);
            part.list("children", member -> member(member, contents, statistics))
                    .forEach(content.children::add);
            Stored.check(content.type != ValueType.BINARY, "its statistics hold a type that is never inferred");
        }
        Stored.check(statistics.document.children.size() == 1, "its statistics do not have one root");
        return statistics;
    }

    private static SampledMember member(Stored stored, List<SampledContent> contents, Statistics statistics) {
        SampledMember member = statistics.newMember(
                SampledMembers.interned(stored.name()),
                contents.get(stored.get("content").index(contents.size())));
        member.count = stored.number("count");
        member.positions = stored.number("positions");
        member.repeats = stored.flag("repeats");
        member.nillable = stored.flag("nillable");
        member.inArray = stored.flag("inArray");
        member.alone = stored.flag("alone");
        member.published = stored.flag("published");
        if (stored.flag("anyFollows")) {
            member.followers.addAny();
        } else {
            stored.list("followers", Stored::name).forEach(name -> member.followers.add(SampledMembers.interned(name)));
        }
        return member;
    }
}
