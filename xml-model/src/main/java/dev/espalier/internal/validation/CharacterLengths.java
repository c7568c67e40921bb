package dev.espalier.internal.validation;

import static dev.espalier.DataType.WhiteSpace.COLLAPSE;

import com.sun.xml.xsom.XSFacet;
import com.sun.xml.xsom.XSSimpleType;
import com.sun.xml.xsom.XSVariety;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xsd.SimpleTypes;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Checks lengths in characters. The JDK's validator counts one beyond the basic plane, such as 𠮷, as two. Thread-safe.
 */
final class CharacterLengths {
    private static final List<String> FACETS = List.of("length", "minLength", "maxLength");

    private final Map<XSSimpleType, LoneType> withoutLengths = new ConcurrentHashMap<>();

    static boolean isMiscounted(CharSequence value) {
        for (int i = 0; i < value.length(); i++) {
            if (Character.isHighSurrogate(value.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** Replaces what the validator has said of the value of an attribute, or of the text if the name is null. */
    void correct(List<String> messages, ValidatedElement element, @Nullable QName attribute, String text) {
        XSSimpleType type = element.declaration().typeOf(attribute);
        if (type == null || !hasLengths(type)) {
            return;
        }
        String owner = attribute == null ? "" : attribute.getLocalPart();
        Optional<String> said = removeComplaint(messages, owner);
        Optional<String> fault =
                said.isEmpty() && type.getVariety() == XSVariety.ATOMIC ? lengthFault(type, text) : faultOf(type, text);
        if (fault.isPresent()) {
            // The validator knows the type's name.
            messages.add(said.filter(its -> !Complaint.of(its).isAboutLength()).orElse(fault.get()));
            messages.add(attribute == null ? "cvc-type.3.1.3: " : "cvc-attribute.3: attribute '" + owner + "'");
        }
    }

    private static Optional<String> removeComplaint(List<String> messages, String owner) {
        for (int i = 1; i < messages.size(); i++) {
            Complaint sequel = Complaint.of(messages.get(i));
            if (sequel.isSequel()
                    && sequel.attribute().equals(owner)
                    && Complaint.of(messages.get(i - 1)).isAboutValue()) {
                messages.remove(i);
                return Optional.of(messages.remove(i - 1));
            }
        }
        return Optional.empty();
    }

    private static boolean hasLengths(XSSimpleType type) {
        return isText(type)
                ? FACETS.stream().anyMatch(name -> type.getFacet(name) != null)
                : LoneType.partsOf(type).anyMatch(CharacterLengths::hasLengths);
    }

    private static boolean isText(XSSimpleType type) {
        XSSimpleType primitive = type.getVariety() == XSVariety.ATOMIC ? type.getPrimitiveType() : null;
        return primitive != null && List.of("string", "anyURI").contains(primitive.getName());
    }

    private Optional<String> faultOf(XSSimpleType type, String text) {
        return lengthFault(type, text)
                .or(() -> withoutLengths
                        .computeIfAbsent(
                                type,
                                any -> new LoneType(
                                        type, (owner, facet) -> !isText(owner) || !FACETS.contains(facet.getName())))
                        .faultOf(text));
    }

    private Optional<String> lengthFault(XSSimpleType type, String text) {
        if (type.getVariety() == XSVariety.LIST) {
            XSSimpleType itemType = type.getBaseListType().getItemType();
            return Stream.of(COLLAPSE.normalize(text).split(" ", -1))
                    .flatMap(item -> lengthFault(itemType, item).stream())
                    .findFirst();
        } else if (type.getVariety() == XSVariety.UNION) {
            return LoneType.partsOf(type)
                            .anyMatch(member -> faultOf(member, text).isEmpty())
                    ? Optional.empty()
                    : Optional.of("cvc-datatype-valid.1.2.3: The value " + Messages.quote(text)
                            + " fits no member of its union type.");
        }
        String value = new SimpleTypes().of(type).whiteSpace().normalize(text);
        int length = value.codePointCount(0, value.length());
        for (String name : isText(type) ? FACETS : List.<String>of()) {
            XSFacet facet = type.getFacet(name);
            int excess = facet == null
                    ? 0
                    : BigInteger.valueOf(length)
                            .compareTo(new BigInteger(facet.getValue().value.strip()));
            if (facet != null && (excess > 0 ? !name.equals("minLength") : excess < 0 && !name.equals("maxLength"))) {
                return Optional.of("cvc-" + name + "-valid: The value " + Messages.quote(value) + " has " + length
                        + " characters, but its type's " + name + " is " + facet.getValue().value + ".");
            }
        }
        return Optional.empty();
    }
}
