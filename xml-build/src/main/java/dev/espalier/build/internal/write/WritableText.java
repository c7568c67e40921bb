package dev.espalier.build.internal.write;

import dev.espalier.OutputOptions;
import dev.espalier.OutputOptions.IllegalCharacters;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.tokenizer.TagSink;

/** Gets values ready for a sink: as characters, and with none that XML cannot carry. Not thread-safe. */
final class WritableText {
    private final IllegalCharacters policy;
    private final boolean xml11;

    /** Whether the sink fails at an illegal character, as the policy wants, so that looking first would be a waste. */
    private final boolean leftToSink;

    private final CharsLender lender = new CharsLender();

    /** Whether the sink lists it as one more fault, and so must get to see it. */
    private final boolean sinkReports;

    WritableText(OutputOptions options, TagSink sink) {
        this.policy = options.illegalCharacters();
        this.xml11 = HeadMarkup.isXml11(options);
        this.leftToSink = !(sink instanceof StaxSink) && !xml11 && policy == IllegalCharacters.FAIL;
        this.sinkReports = sink instanceof ValidatingSink && policy == IllegalCharacters.FAIL;
    }

    /** Lends a value until the next call. If the sink then fails, {@link #checked} tells whether the value is why. */
    Chars forSink(CharSequence value) {
        Chars text = lender.lend(value);
        // At the end of a value the sink would wait for the other half of a pair.
        return leftToSink && !endsInHalfAPair(text) ? text : checked(text);
    }

    private static boolean endsInHalfAPair(Chars text) {
        return text.length() > 0
                && Character.isSurrogate(text.charAt(text.length() - 1))
                && Character.isBmpCodePoint(Character.codePointBefore(text, text.length()));
    }

    /** Lends a value until the next call, having applied the policy. */
    Chars checked(CharSequence value) {
        return sinkReports ? lender.lend(value) : LegalText.of(lender.lend(value), policy, xml11);
    }
}
