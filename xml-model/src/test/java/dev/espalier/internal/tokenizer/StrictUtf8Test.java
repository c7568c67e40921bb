package dev.espalier.internal.tokenizer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrictUtf8Test {
    @ParameterizedTest
    @CsvSource({
        "C080,true", "C1BF,true", "E09FBF,true", "EDA080,true", "F08FBFBF,true", "F4908080,true", "F5808080,true",
        "EFBFBE,true", "EFBFBF,true", "C280,false", "E0A080,false", "ED9FBF,false", "EFBFBD,false", "F0908080,false",
        "F48FBFBF,false"
    })
    void aSequenceIsJudgedAlikeWhereverBlocksAndReadsEnd(String hex, boolean forbidden) {
        byte[] other = "ж語😀".repeat(8).getBytes(UTF_8);
        byte[] sequence = HexFormat.of().parseHex(hex);
        for (int shift = 0; shift < 32; shift++) {
            for (int cut = 0; cut <= sequence.length; cut++) {
                byte[] text = ByteBuffer.allocate(shift + 2 * other.length + sequence.length)
                        .put(" ".repeat(shift).getBytes(UTF_8))
                        .put(other)
                        .put(sequence)
                        .put(other)
                        .array();
                int firstRead = cut == 0 ? text.length : shift + other.length + cut;
                StrictUtf8 strict = new StrictUtf8();
                strict.check(text, 0, firstRead, 0);
                strict.check(text, firstRead, text.length, 0);

                assertThat(strict.causeAt(text.length) != null)
                        .as("shifted by %d, cut at %d", shift, cut)
                        .isEqualTo(forbidden);
            }
        }
    }
}
