package dev.espalier.build.internal.compose.xpath;

import dev.espalier.build.internal.compose.tree.TreeElement;
import dev.espalier.build.internal.compose.tree.TreeLeaf;
import dev.espalier.build.internal.compose.tree.TreeNode;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.Aside;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jaxen.DefaultNavigator;
import org.jaxen.NamedAccessNavigator;
import org.jaxen.XPath;
import org.jaxen.saxpath.SAXPathException;
import org.jspecify.annotations.Nullable;

/** Shows one tree to Jaxen, for as long as the tree does not change. */
@SuppressWarnings("serial") // Jaxen's interface is serializable, but nothing here is ever serialized.
final class TreeNavigator extends DefaultNavigator implements NamedAccessNavigator {
    private final TreeElement document;
    private @Nullable Map<String, TreeElement> ids;

    TreeNavigator(TreeElement document) {
        this.document = document;
    }

    private static Predicate<XmlName> named(String localName, @Nullable String uri) {
        String namespace = uri == null ? "" : uri;
        return name -> name.localName().equals(localName) && name.namespace().equals(namespace);
    }

    private static Iterator<?> within(Object node, Function<TreeElement, List<? extends TreeNode>> axis) {
        return node instanceof TreeElement element ? axis.apply(element).iterator() : Collections.emptyIterator();
    }

    @Override
    public Iterator<?> getChildAxisIterator(Object node) {
        return within(node, TreeElement::children);
    }

    @Override
    public Iterator<?> getChildAxisIterator(Object node, String localName, String prefix, @Nullable String uri) {
        return within(node, element -> element.elements(named(localName, uri)));
    }

    @Override
    public Iterator<?> getAttributeAxisIterator(Object node) {
        return within(node, element -> element.attributes(name -> true));
    }

    @Override
    public Iterator<?> getAttributeAxisIterator(Object node, String localName, String prefix, @Nullable String uri) {
        return within(node, element -> element.attributes(named(localName, uri)));
    }

    @Override
    public Iterator<?> getNamespaceAxisIterator(Object node) {
        return isElement(node) ? within(node, TreeElement::namespaces) : Collections.emptyIterator();
    }

    @Override
    public Iterator<?> getParentAxisIterator(Object node) {
        TreeElement parent = getParentNode(node);
        return parent == null ? Collections.emptyIterator() : List.of(parent).iterator();
    }

    @Override
    public Iterator<?> getFollowingSiblingAxisIterator(Object node) {
        return ((TreeNode) node).siblings(true).iterator();
    }

    @Override
    public Iterator<?> getPrecedingSiblingAxisIterator(Object node) {
        List<TreeNode> before = new ArrayList<>(((TreeNode) node).siblings(false));
        Collections.reverse(before);
        return before.iterator();
    }

    @Override
    public @Nullable TreeElement getParentNode(Object node) {
        return ((TreeNode) node).parent();
    }

    @Override
    public Object getDocumentNode(Object node) {
        return document;
    }

    @Override
    public @Nullable Object getElementById(Object node, String id) {
        if (ids == null) {
            ids = new HashMap<>();
            collectIds(document, ids);
        }
        return ids.get(id);
    }

    private static void collectIds(TreeElement element, Map<String, TreeElement> ids) {
        element.ids().forEach(id -> ids.putIfAbsent(id.value(), element));
        element.elements(name -> true).forEach(child -> collectIds(child, ids));
    }

    @Override
    public boolean isDocument(Object node) {
        return node == document;
    }

    @Override
    public boolean isElement(Object node) {
        return node instanceof TreeElement && node != document;
    }

    @Override
    public boolean isAttribute(Object node) {
        return node instanceof TreeLeaf.Attribute;
    }

    @Override
    public boolean isNamespace(Object node) {
        return node instanceof TreeLeaf.Namespace;
    }

    @Override
    public boolean isText(Object node) {
        return node instanceof TreeLeaf.Text;
    }

    @Override
    public boolean isComment(Object node) {
        return node instanceof TreeLeaf.Note note && note.aside().kind() == Aside.Kind.COMMENT;
    }

    @Override
    public boolean isProcessingInstruction(Object node) {
        return node instanceof TreeLeaf.Note && !isComment(node);
    }

    @Override
    public String getElementNamespaceUri(Object element) {
        return ((TreeElement) element).name().namespace();
    }

    @Override
    public String getElementName(Object element) {
        return ((TreeElement) element).name().localName();
    }

    @Override
    public String getElementQName(Object element) {
        return ((TreeElement) element).name().toString();
    }

    @Override
    public String getAttributeNamespaceUri(Object attribute) {
        return ((TreeLeaf.Attribute) attribute).name().namespace();
    }

    @Override
    public String getAttributeName(Object attribute) {
        return ((TreeLeaf.Attribute) attribute).name().localName();
    }

    @Override
    public String getAttributeQName(Object attribute) {
        return ((TreeLeaf.Attribute) attribute).name().toString();
    }

    @Override
    public String getNamespacePrefix(Object namespace) {
        return ((TreeLeaf.Namespace) namespace).prefix();
    }

    @Override
    public String getProcessingInstructionTarget(Object instruction) {
        return ((TreeLeaf.Note) instruction).aside().target();
    }

    @Override
    public String getProcessingInstructionData(Object instruction) {
        return ((TreeNode) instruction).value();
    }

    @Override
    public String getCommentStringValue(Object comment) {
        return ((TreeNode) comment).value();
    }

    @Override
    public String getElementStringValue(Object element) {
        return ((TreeNode) element).value();
    }

    @Override
    public String getAttributeStringValue(Object attribute) {
        return ((TreeNode) attribute).value();
    }

    @Override
    public String getNamespaceStringValue(Object namespace) {
        return ((TreeNode) namespace).value();
    }

    @Override
    public String getTextStringValue(Object text) {
        return ((TreeNode) text).value();
    }

    @Override
    public XPath parseXPath(String xpath) throws SAXPathException {
        throw new SAXPathException("An expression cannot evaluate another");
    }
}
