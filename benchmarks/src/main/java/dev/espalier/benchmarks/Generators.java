package dev.espalier.benchmarks;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/** The content of each {@link Workload}. */
final class Generators {
    private static final List<String> WORDS = List.of(
            "harbour", "north", "timber", "freight", "orchard", "valley", "copper", "market", "supply", "quarry",
            "linen", "works", "Süd", "trading", "invoice", "&amp;", "granite", "mill");
    private static final List<String> WORLD = List.of(
            "Überführung",
            "пшеница",
            "урожай",
            "θάλασσα",
            "港口",
            "貨物列車",
            "収穫の季節",
            "récolte",
            "ميناء",
            "फ़सल",
            "항구",
            "żniwa",
            "🌊",
            "and",
            "the");
    private static final List<String> KEYS = List.of("highway", "name", "surface", "building", "addr:street", "source");
    private static final List<String> COUNTRIES = List.of("DE", "FR", "NL", "ES", "FI");
    private static final int BYTES_PER_TRANSFER = 600;
    private static final int SPARSE_FIELDS = 400;

    private Generators() {}

    static void payments(Tags xml) {
        xml.open("payments")
                .open("grpHdr")
                .leaf("msgId", "MSG-" + xml.random.nextInt(1_000_000))
                .leaf("creDtTm", timestamp(xml));
        party(xml, "initgPty", false).close();
        do {
            int transfers =
                    (int) Math.max(1, Math.min(xml.random.nextInt(1, 200), xml.remaining() / BYTES_PER_TRANSFER - 1));
            xml.open("pmtInf")
                    .leaf("pmtInfId", "PMT-" + xml.random.nextInt(100_000_000))
                    .leaf("btchBookg", xml.chance(50))
                    .leaf("nbOfTxs", transfers)
                    .leaf("reqdExctnDt", date(xml));
            account(party(xml, "dbtr", true), "dbtrAcct");
            for (int i = 0; i < transfers; i++) {
                transfer(xml);
            }
            xml.close();
        } while (xml.remaining() > 0);
        xml.close();
    }

    private static void transfer(Tags xml) {
        xml.open("cdtTrfTxInf").open("pmtId");
        if (xml.chance(60)) {
            xml.leaf("instrId", "I-" + xml.random.nextInt(100_000_000));
        }
        xml.leaf("endToEndId", "E2E-" + xml.random.nextLong(1_000_000_000_000L)).close();
        xml.leaf(
                "instdAmt",
                BigDecimal.valueOf(xml.random.nextInt(1, 5_000_000), 2),
                "ccy",
                xml.chance(80) ? "EUR" : "USD");
        if (xml.chance(50)) {
            xml.leaf("chrgBr", "SLEV");
        }
        xml.open("cdtrAgt")
                .open("finInstnId")
                .leaf("bic", "BANK" + xml.pick(COUNTRIES) + xml.random.nextInt(10, 100))
                .close()
                .close();
        account(party(xml, "cdtr", xml.chance(75)), "cdtrAcct");
        if (xml.chance(90)) {
            xml.open("rmtInf").leaf("ustrd", xml.words(WORDS, 5)).close();
        }
        xml.close();
    }

    private static Tags party(Tags xml, String role, boolean withAddress) {
        xml.open(role).leaf("nm", xml.words(WORDS, 3));
        if (withAddress) {
            xml.open("pstlAdr")
                    .leaf("pstCd", "0" + xml.random.nextInt(1_000, 10_000))
                    .leaf("twnNm", xml.words(WORDS, 1))
                    .leaf("ctry", xml.pick(COUNTRIES));
            for (int lines = xml.random.nextInt(3); lines > 0; lines--) {
                xml.leaf("adrLine", xml.words(WORDS, 2) + " " + xml.random.nextInt(200));
            }
            xml.close();
        }
        return xml.close();
    }

    private static void account(Tags xml, String role) {
        xml.open(role)
                .open("id")
                .leaf("iban", xml.pick(COUNTRIES) + xml.random.nextLong(1_000_000_000_000_000_000L, Long.MAX_VALUE))
                .close()
                .close();
    }

    static void map(Tags xml) {
        xml.open("osm", "generator", "benchmark");
        long ways = xml.remaining() / 4;
        do {
            Object[] node = {
                "id", xml.random.nextLong(10_000_000_000L),
                "lat", BigDecimal.valueOf(xml.random.nextInt(300_000_000, 310_000_000), 7),
                "lon", BigDecimal.valueOf(-xml.random.nextInt(970_000_000, 980_000_000), 7),
                "version", xml.random.nextInt(1, 20),
                "timestamp", timestamp(xml),
                "changeset", xml.random.nextInt(100_000_000),
                "user", xml.words(WORDS, 1) + xml.random.nextInt(100)
            };
            if (xml.chance(20)) {
                tags(xml.open("node", node)).close();
            } else {
                xml.empty("node", node);
            }
        } while (xml.remaining() > ways);
        do {
            xml.open("way", "id", xml.random.nextLong(1_000_000_000L), "timestamp", timestamp(xml));
            for (int points = xml.random.nextInt(2, 20); points > 0; points--) {
                xml.empty("nd", "ref", xml.random.nextLong(10_000_000_000L));
            }
            tags(xml).close();
        } while (xml.remaining() > 0);
        xml.close();
    }

    private static Tags tags(Tags xml) {
        for (int tags = xml.random.nextInt(1, 5); tags > 0; tags--) {
            xml.empty("tag", "k", xml.pick(KEYS), "v", xml.words(WORDS, 2));
        }
        return xml;
    }

    static void articles(Tags xml) {
        xml.open("articles");
        do {
            xml.open("article", "id", xml.random.nextInt(100_000_000))
                    .leaf("title", xml.words(WORLD, 6))
                    .leaf("published", date(xml));
            for (int paragraphs = xml.random.nextInt(1, 6); paragraphs > 0; paragraphs--) {
                xml.leaf("p", xml.words(WORLD, xml.random.nextInt(20, 150)));
            }
            xml.close();
        } while (xml.remaining() > 0);
        xml.close();
    }

    static void sparse(Tags xml) {
        xml.open("readings");
        do {
            xml.open("reading");
            for (int field = xml.random.nextInt(30); field < SPARSE_FIELDS; field += xml.random.nextInt(1, 66)) {
                xml.leaf("sensor" + field, field % 2 == 0 ? xml.random.nextInt(100_000) : xml.words(WORDS, 1));
            }
            xml.close();
        } while (xml.remaining() > 0);
        xml.close();
    }

    static void tree(Tags xml) {
        xml.open("plant");
        do {
            assembly(xml, 1);
        } while (xml.remaining() > 0);
        xml.close();
    }

    private static void assembly(Tags xml, int depth) {
        xml.open("assembly", "id", xml.random.nextInt(100_000_000))
                .leaf("label", xml.words(WORDS, 2))
                .leaf("mass", BigDecimal.valueOf(xml.random.nextInt(1, 1_000_000), 3));
        for (int parts = depth < 8 ? xml.random.nextInt(4) : 0; parts > 0; parts--) {
            assembly(xml, depth + 1);
        }
        xml.close();
    }

    private static LocalDate date(Tags xml) {
        return LocalDate.ofEpochDay(xml.random.nextInt(18_000, 21_000));
    }

    private static String timestamp(Tags xml) {
        return Instant.ofEpochSecond(xml.random.nextLong(1_500_000_000L, 1_800_000_000L))
                .toString();
    }
}
