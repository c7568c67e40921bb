package dev.espalier.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, driven with real keys and clicks. */
final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    /** Starts it, or skips the test if it is not installed. */
    Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--allow-pre-commit-input", // Keys are otherwise dropped until a new page is painted.
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--window-size=1280,900");
        if (new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox"); // As root, it does not start otherwise.
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    private static File onPath(String program) {
        Optional<File> found = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
        assumeTrue(found.isPresent(), program + " is not on the PATH");
        return found.orElseThrow();
    }

    void open(Path page) {
        open(page, "");
    }

    void open(Path page, String address) {
        driver.get("about:blank");
        driver.get(page.toUri() + address);
        driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(() => arguments[0]()))");
    }

    String address() {
        return (String) driver.executeScript("return location.hash");
    }

    /** Shows pages as a phone does, or again as a desktop. */
    void actAsPhone(boolean phone) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", phone ? 390 : 0, "height", phone ? 660 : 0, "deviceScaleFactor", 0, "mobile", phone));
    }

    /** Returns whether an element is on the screen with nothing over it. */
    boolean sees(String selector) {
        return Boolean.TRUE.equals(driver.executeScript("""
                const element = document.querySelector(arguments[0]);
                const { x, y, height } = element.getClientRects()[0];
                return element.contains(document.elementFromPoint(x + 4, y + height / 2))""", selector));
    }

    String focused() {
        return driver.switchTo().activeElement().getText();
    }

    void paste() {
        new Actions(driver)
                .keyDown(Keys.CONTROL)
                .sendKeys("v")
                .keyUp(Keys.CONTROL)
                .perform();
    }

    void back() {
        driver.executeAsyncScript("addEventListener('popstate', () => arguments[0](), {once: true}); history.back()");
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Returns the text of each element that matches, with " | " between the cells of a row. */
    List<String> texts(String selector) {
        Object texts = driver.executeScript("""
                return [...document.querySelectorAll(arguments[0])]
                    .map(found => [...found.cells ?? [found]].map(part => part.textContent).join(' | '))""", selector);
        return ((List<?>) texts).stream().map(String::valueOf).toList();
    }

    void type(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Returns what the console got since the last call, such as script errors and refused requests. */
    List<String> console() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Leaves a picture in target/screenshots, to look at. */
    void screenshot(String name) throws IOException {
        Path folder = Files.createDirectories(Path.of("target", "screenshots"));
        Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
