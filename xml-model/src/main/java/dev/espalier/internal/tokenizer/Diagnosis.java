package dev.espalier.internal.tokenizer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.Setting;
import dev.espalier.SyntaxException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a tokenizer's complaint into a message that names the likely cause and the fix. */
final class Diagnosis {
    private record Symptom(Pattern pattern, String cause) {
        Symptom(String regex, String cause) {
            this(Pattern.compile(regex, Pattern.CASE_INSENSITIVE), cause);
        }
    }

    private static final int HEAD_BYTES = 1_024;
    private static final int LONGEST_DETAIL = 300;

    static final String BARE_AMPERSAND = "There is a bare & that starts no reference. Write it as &amp;.";
    static final String ILLEGAL_CHARACTER = "The character is not allowed in XML. Remove it.";
    static final String WRONG_BYTES =
            "The bytes are not valid %s, the encoding that the file declares or defaults to. It may have been saved as Latin-1 or windows-1252: declare its real encoding, or save it as UTF-8. Or name the real encoding"
                    + Setting.INPUT_ENCODING.hint() + ".";
    static final String IN_DOCTYPE =
            " The DOCTYPE is broken. Correct it, or remove it if the document needs none of its entities.";
    static final String BETWEEN_DOCUMENTS = "There is text or an end tag between the documents. Remove it.";

    /** The code of a character that Aalto or Woodstox has met in a name, or where it expected what follows one. */
    private static final Pattern CHARACTER_IN_NAME =
            Pattern.compile("(?:name(?: start)? character \\(|^Unexpected character.* / )0x(\\p{XDigit}{3,5})\\)");

    /** Signs in the first bytes of a file, read as Latin-1. */
    private static final List<Symptom> IN_THE_HEAD = List.of(
            new Symptom(
                    "\\A(PK\\x03\\x04|7z\\xBC\\xAF|Rar!\\x1A|[^<\\x00]{1,92}\\x00{8})",
                    "This is an archive. Give it a name such as in.zip or in.tar, and in Java list it with Sources."),
            new Symptom(
                    "\\A[^<]*<(!doctype html|html)",
                    "This is an HTML page, perhaps a server's error page, and not the XML document. Download the file again."),
            new Symptom(
                    "\\A(\\xEF\\xBB\\xBF)?\\s*[{\\[]",
                    "This looks like JSON, not XML. Use a schema made from JSON samples."),
            new Symptom(
                    "<\\?xml[^>]*=\\s*(\\xE2\\x80[\\x98-\\x9E]|[\\x91-\\x94])",
                    "The XML declaration has typographic quotes. Replace them with straight ones (\")."),
            new Symptom(
                    "(?s)\\A(?!(\\xEF\\xBB\\xBF)?<\\?xml\\s).+<\\?xml\\s",
                    "There is text or a comment before the XML declaration, which must come first. Remove it."),
            new Symptom(
                    "\\A(?!\\xFF\\xFE|\\xFE\\xFF)(\\xEF\\xBB\\xBF)?+\\s*[^<\\s\\x00]",
                    "There is text before the first tag. Remove it, or check that the file is XML."));

    /** Signs in the complaints of either tokenizer; {@code %s} is the encoding. */
    private static final List<Symptom> IN_THE_COMPLAINT = List.of(
            new Symptom(
                    "Unexpected (EOF|end[- ]of[- ]input)",
                    "The document ends too early: the file is truncated, or a tag, quote or comment is never closed."),
            new Symptom("Invalid UTF-8|CTRL-CHAR, code 26\\b", WRONG_BYTES),
            new Symptom(
                    "Unsupported encoding|Charset",
                    "The declared encoding is not known. Correct the XML declaration. Or name the real encoding"
                            + Setting.INPUT_ENCODING.hint() + "."),
            new Symptom(
                    "Declared (encoding )?'.*',? (incompatible|uses \\d)|mangled UTF-8 BOM",
                    "The file is not stored in the encoding that it declares. Correct the XML declaration, or save the file again. Or name the real encoding"
                            + Setting.INPUT_ENCODING.hint() + "."),
            new Symptom(
                    "Undeclared general entity|General entity reference|Unexpanded ENTITY_REFERENCE",
                    "The entity is not declared. Write the character itself, put the DTD that the document names beside it, or make the schema from that DTD."),
            new Symptom(
                    "surrogate|(code |character \\()0xd[89a-f]\\p{XDigit}{2}\\)",
                    "A reference stands for half of a character. Two halves in a row are read from a file or bytes, but not from a stream."),
            new Symptom("missing name\\?|semi-?colon|entity name|expected ';'", BARE_AMPERSAND),
            new Symptom(
                    "Invalid name start character|malformed start element",
                    "There is a bare < that starts no tag, or a tag whose name is not allowed. In text, write it as &lt;."),
            new Symptom(
                    "code 0x?20(1[89cd])|code 82(1[67]|2[01])",
                    "There is a typographic quote where a straight one (\") belongs."),
            new Symptom(
                    "Second root|multiple roots|in epilog|Illegal processing instruction target",
                    "There is content after the root element, or a second document. Put each document in a file of its own. Or say that files hold several"
                            + Setting.MULTI_DOCUMENT.hint() + "."),
            new Symptom(
                    "CTRL-CHAR|Illegal XML character|Invalid XML character|Illegal character entity|Invalid white space character|null character",
                    ILLEGAL_CHARACTER));

    private Diagnosis() {}

    /**
     * Explains a failure.
     *
     * @param cause the cause, if it is known already
     * @param input given if the failure is in the prolog, where it can be read again
     */
    static EspalierException of(
            Exception failure, @Nullable String cause, Location at, String encoding, @Nullable MeteredInput input) {
        Throwable inner = failure.getCause() != null ? failure.getCause() : failure;
        if (cause == null
                && inner instanceof IOException io
                && !(io instanceof CharConversionException || io instanceof UnsupportedEncodingException)) {
            return EspalierException.io("read", at.source(), io);
        }
        String complaint =
                String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        String detail = complaint.length() > LONGEST_DETAIL ? complaint.substring(0, LONGEST_DETAIL) + "…" : complaint;
        Optional<String> reason = input == null ? Optional.empty() : match(IN_THE_HEAD, head(input));
        Matcher inName = CHARACTER_IN_NAME.matcher(detail);
        if (reason.isEmpty() && inName.find() && XmlName.isNewInFifthEdition(Integer.parseInt(inName.group(1), 16))) {
            return new SyntaxException(at, XmlName.fifthEdition(Integer.parseInt(inName.group(1), 16)), failure);
        }
        String words = reason.isEmpty() && cause != null
                ? cause.replace("%s", encoding)
                : reason.or(() -> match(IN_THE_COMPLAINT, failure.getClass().getSimpleName() + detail))
                        .map(text -> text.replace("%s", encoding) + " (" + detail + ")")
                        .orElse(detail);
        // Aalto has stayed on the line of a bare ampersand, but not in its column.
        Location place = BARE_AMPERSAND.equals(cause) ? new Location(at.source(), at.line(), 0, "") : at;
        return new SyntaxException(place, "Not well-formed XML. " + words, failure);
    }

    private static Optional<String> match(List<Symptom> symptoms, String text) {
        return symptoms.stream()
                .filter(symptom -> symptom.pattern().matcher(text).find())
                .map(Symptom::cause)
                .findFirst();
    }

    private static String head(MeteredInput input) {
        try {
            input.restart();
            return new String(input.readNBytes(HEAD_BYTES), ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }

    /** Returns whether the input is only white space, after any byte order mark. */
    static boolean isBlank(MeteredInput input, ReadLimits limits) {
        if (!head(input).matches("(\\xEF\\xBB\\xBF)?\\s*+|\\xFF\\xFE(\\s\\x00)*+|\\xFE\\xFF(\\x00\\s)*+")) {
            return false;
        }
        try {
            byte[] rest = input.readNBytes(limits.maxValueSize());
            return IntStream.range(0, rest.length).allMatch(i -> rest[i] >= 0 && rest[i] <= ' ');
        } catch (IOException e) {
            return false;
        }
    }
}
