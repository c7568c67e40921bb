package dev.espalier.internal.path;

import dev.espalier.SchemaException;
import dev.espalier.internal.text.Messages;
import java.util.function.BiFunction;
import org.jaxen.JaxenException;
import org.jaxen.JaxenHandler;
import org.jaxen.expr.Expr;
import org.jaxen.expr.XPathFactory;
import org.jaxen.saxpath.SAXPathException;
import org.jaxen.saxpath.XPathSyntaxException;
import org.jaxen.saxpath.base.XPathReader;
import org.jspecify.annotations.Nullable;

/** The one place that has Jaxen parse. */
public final class XPaths {
    private XPaths() {}

    /**
     * Returns the simplified tree of an expression.
     *
     * @param fault makes an error of the rest of a sentence about the path, such as "is not valid XPath", and its cause
     */
    @SuppressWarnings("exports") // The modules that call it read Jaxen themselves.
    public static Expr parse(
            String text, XPathFactory parts, BiFunction<String, @Nullable Exception, SchemaException> fault) {
        try {
            JaxenHandler handler = new WholeNames();
            handler.setXPathFactory(parts);
            XPathReader reader = new XPathReader();
            reader.setXPathHandler(handler);
            reader.parse(text);
            return handler.getXPathExpr().getRootExpr();
        } catch (XPathSyntaxException e) {
            String rest = e.getXPath()
                    .substring(
                            Math.max(0, Math.min(e.getPosition(), e.getXPath().length())));
            throw fault.apply(
                    "is not valid XPath " + (rest.isBlank() ? "at its end" : "at " + Messages.quote(rest)) + ": "
                            + e.getMessage(),
                    e);
        } catch (SchemaException e) {
            throw e;
        } catch (SAXPathException | RuntimeException e) {
            throw fault.apply("is not valid XPath: " + e.getMessage(), e);
        } catch (StackOverflowError e) {
            throw fault.apply("has too many operators. Simplify it.", null);
        }
    }

    /** Jaxen lets a prefix without a name through, as a null. */
    private static final class WholeNames extends JaxenHandler {
        @Override
        public void startNameStep(int axis, String prefix, @Nullable String localName) throws JaxenException {
            if (localName == null) {
                throw new JaxenException("the prefix " + Messages.quote(prefix) + " has no name after it");
            }
            super.startNameStep(axis, prefix, localName);
        }
    }
}
