package dev.espalier.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.renderer.text.TextContentRenderer;
import org.junit.jupiter.api.Test;

class LinksTest {
    @Test
    void relativeLinksAndAnchorsResolve() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Page page : Page.all()) {
            for (String target : targets(page)) {
                if (!URI.create(target).isAbsolute() && !resolves(page, target)) {
                    broken.add(page + ": " + target);
                }
            }
        }

        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        List<String> pages =
                Page.all().stream().skip(1).map(page -> "docs/" + page + ".md").toList();

        assertThat(targets(new Page(Page.HOME.resolve("README.md")))).containsAll(pages);
    }

    private static List<String> targets(Page page) throws IOException {
        return Stream.concat(
                        page.find(Link.class).stream().map(Link::getDestination),
                        page.find(Image.class).stream().map(Image::getDestination))
                .toList();
    }

    private static boolean resolves(Page page, String target) throws IOException {
        String[] parts = target.split("#", 2);
        Path file = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
        return Files.exists(file)
                && (parts.length == 1 || anchors(new Page(file)).contains(parts[1]));
    }

    private static List<String> anchors(Page page) throws IOException {
        IdGenerator ids = IdGenerator.builder().build();
        TextContentRenderer text = TextContentRenderer.builder().build();
        return page.find(Heading.class).stream()
                .map(heading -> ids.generateId(text.render(heading).strip()))
                .toList();
    }
}
