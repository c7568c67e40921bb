package dev.espalier.internal.validation;

import com.sun.xml.xsom.XSFacet;
import com.sun.xml.xsom.XSSimpleType;
import com.sun.xml.xsom.XSVariety;
import dev.espalier.ValueType;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xsd.SimpleTypes;
import java.math.BigInteger;
import java.util.List;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Checks lengths in characters. The JDK's validator counts one beyond the basic plane, such as 𠮷, as two. */
final class CharacterLengths {
    private CharacterLengths() {}

    static boolean isMiscounted(CharSequence value) {
        for (int i = 0; i < value.length(); i++) {
            if (Character.isHighSurrogate(value.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** Replaces what the validator has said of the length of an attribute, or of the text if the name is null. */
    static void correct(List<String> messages, OpenElement element, @Nullable QName attribute, String text) {
        XSSimpleType type = element.declaration().typeOf(attribute);
        if (type == null || type.getVariety() != XSVariety.ATOMIC) {
            return;
        }
        var dataType = new SimpleTypes().of(type);
        if (dataType.valueType() != ValueType.STRING) {
            return;
        }
        String owner = attribute == null ? "" : attribute.getLocalPart();
        for (int i = messages.size() - 1; i > 0; i--) {
            Complaint sequel = Complaint.of(messages.get(i));
            if (sequel.isSequel()
                    && sequel.attribute().equals(owner)
                    && Complaint.of(messages.get(i - 1)).isAboutLength()) {
                messages.subList(--i, i + 2).clear();
            }
        }
        String value = dataType.whiteSpace().normalize(text);
        int length = value.codePointCount(0, value.length());
        for (String name : List.of("length", "minLength", "maxLength")) {
            XSFacet facet = type.getFacet(name);
            int excess = facet == null
                    ? 0
                    : BigInteger.valueOf(length)
                            .compareTo(new BigInteger(facet.getValue().value.strip()));
            if (facet != null && (excess > 0 ? !name.equals("minLength") : excess < 0 && !name.equals("maxLength"))) {
                messages.add("cvc-" + name + "-valid: The value " + Messages.quote(value) + " has " + length
                        + " characters, but its type's " + name + " is " + facet.getValue().value + ".");
                messages.add(attribute == null ? "cvc-type.3.1.3: " : "cvc-attribute.3: attribute '" + owner + "'");
            }
        }
    }
}
