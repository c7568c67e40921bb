package dev.espalier.internal.validation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A message of the JDK's validator, taken apart.
 *
 * @param code the rule of the XML Schema specification that is broken, or empty
 * @param attribute the local name of the attribute that it is about, or empty
 */
record Complaint(String code, String text, String attribute) {
    private static final int LONGEST = 1_000;
    private static final Pattern ATTRIBUTE = Pattern.compile("[Aa]ttribute '(?:[^':\\s]++:)?([^':\\s]++)'");

    /** These follow the complaint about a value, and add only whose value it is. */
    private static final Set<String> SEQUELS = Set.of("cvc-type.3.1.3", "cvc-attribute.3", "cvc-complex-type.2.2");

    /** Returns one complaint for each fault among the messages about an element in a namespace. */
    static List<Complaint> of(List<String> messages, String namespace) {
        List<Complaint> complaints = new ArrayList<>();
        for (String message : messages) {
            Complaint complaint = of(message.replace("\"" + namespace + "\":", ""));
            int last = complaints.size() - 1;
            if (complaint.isSequel() && last >= 0 && complaints.get(last).isAboutValue()) {
                complaints.set(
                        last, new Complaint(complaints.get(last).code, complaints.get(last).text, complaint.attribute));
            } else {
                complaints.add(complaint);
            }
        }
        return complaints;
    }

    static Complaint of(String message) {
        int colon = message.startsWith("cvc-") ? message.indexOf(": ") : -1;
        String code = message.substring(0, Math.max(0, colon));
        boolean namesAttribute = code.startsWith("cvc-attribute") || code.matches("cvc-complex-type\\.[345].*");
        String attribute = !namesAttribute
                ? ""
                : ATTRIBUTE
                        .matcher(message)
                        .results()
                        .map(found -> found.group(1))
                        .reduce("", (earlier, later) -> later);
        return new Complaint(code, message.substring(colon < 0 ? 0 : colon + 2), attribute);
    }

    boolean isSequel() {
        return SEQUELS.contains(code);
    }

    boolean isAboutValue() {
        return !code.matches("cvc-(complex-type|type|elt|attribute).*|cvc-id\\.1");
    }

    boolean isAboutLength() {
        return code.matches("cvc-(length|minLength|maxLength)-valid");
    }

    /** Returns the ID that it says a reference names in vain. */
    Optional<String> missingId() {
        return Optional.of(text)
                .filter(any -> code.equals("cvc-id.1"))
                .map(words -> words.replaceAll("^[^']*'|'[^']*$", ""));
    }

    Complaint withoutValue() {
        return new Complaint(code, "The content is not shown, because it is excluded.", attribute);
    }

    boolean isAboutChildren() {
        return code.startsWith("cvc-complex-type.2.4");
    }

    boolean isAboutAbstractElement() {
        return code.equals("cvc-elt.2");
    }

    /** Returns the text, with the code at its end. */
    @Override
    public String toString() {
        return (text.length() > LONGEST ? text.substring(0, LONGEST) + "…" : text)
                + (code.isEmpty() ? "" : " (" + code + ")");
    }
}
