package dev.espalier.internal.validation;

import com.sun.xml.xsom.XSElementDecl;
import com.sun.xml.xsom.XSType;
import dev.espalier.internal.xsd.CompiledXsd;
import dev.espalier.internal.xsd.TypeHierarchy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The declarations of an XSD. The JDK's validator does not show its own, so XSOM reads them when first needed. */
final class Declarations {
    private final CompiledXsd xsd;
    private final Map<List<Object>, Declaration> known = new HashMap<>();
    private @Nullable TypeHierarchy types;

    /** The declaration of an element that a wildcard skips, which has no rules. */
    final Declaration skipped = new Declaration(this);

    Declarations(CompiledXsd xsd) {
        this.xsd = xsd;
    }

    synchronized TypeHierarchy types() {
        if (types == null) {
            types = xsd.readDeclarations();
        }
        return types;
    }

    /** Returns the declaration whose children are the global elements. */
    Declaration document() {
        return of(null, types().schemas().getAnyType());
    }

    Declaration global(QName name) {
        XSElementDecl element = types().schemas().getElementDecl(name.getNamespaceURI(), name.getLocalPart());
        return element == null ? document() : of(element, types().typeOf(element));
    }

    synchronized Declaration of(@Nullable XSElementDecl element, XSType type) {
        return known.computeIfAbsent(
                List.of(Optional.ofNullable(element), type), unused -> new Declaration(this, element, type));
    }
}
