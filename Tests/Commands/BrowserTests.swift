import Testing
import WirejigCore

/// The pages, as a browser shows them.
@Suite(.enabled(if: Browser.isAvailable), .serialized)
struct BrowserTests {
  @Test func theTableFiltersAndFieldsLightUpTheirBytes() throws {
    let page = try Program.run("validate", "--format=html", Program.sample("phone-app.pcap")).output
    let seen = try Browser.run(
      """
      const frames = () => texts("#rows td:first-child").join(" ");
      const field = name => all(".fields tr").find(line => line.children[1].textContent === name);
      const litBytes = () => texts(".digits .lit").join("");
      seen.rows = all("#rows tr").length;
      seen.marks = all("#marks .error").length > 0;
      enter("standing", "2");
      seen.invalid = frames();
      enter("search", "BATTERY full");
      seen.found = frames();
      field("Battery").dispatchEvent(new MouseEvent("mouseenter"));
      seen.pointed = litBytes();
      field("topic").dispatchEvent(new FocusEvent("focus"));
      seen.focused = litBytes();
      all(".digits span")[1].dispatchEvent(new MouseEvent("mouseenter"));
      seen.fieldOfByte = texts(".fields .lit td:nth-child(2)");
      document.getElementById("rows").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown" }));
      seen.next = texts("#detail .about h3");
      enter("search", "nothing of the kind");
      seen.none = frames();
      all("#bars button").findLast(bar => bar.querySelector(".error")).click();
      seen.fromTimeline = texts("#rows [aria-current=true] td:first-child");
      seen.isLight = getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] > 200;
      """, in: page)
    let expected: JSONObject = [
      "mishaps": [], "rows": 50, "marks": true, "invalid": "64 65 70 72 78 79", "found": "64 65",
      "pointed": .string(Hex.string(#""full""#.utf8)),
      "focused": .string(Hex.string("cedalo/iPhone".utf8)), "fieldOfByte": ["(size)"],
      "next": ["frame 65, topic cedalo/iPhone"], "none": "", "fromTimeline": ["78"],
      "isLight": true,
    ]
    for member in expected.members { #expect(seen[member.key] == member.value, "\(member.key)") }
  }

  @Test func aLaptopShowsTheTopicAndTheWholeFault() throws {
    let page = try Program.run("validate", "--format=html", Program.sample("phone-app.pcap")).output
    let seen = try Browser.run(
      """
      enter("standing", "2");
      const fault = all("#rows td.fault")[0];
      const [cell, list] = [fault, all(".list")[0]].map(each => each.getBoundingClientRect());
      seen.topic = texts("#rows td.channel")[0];
      seen.isInView = cell.right <= list.right && list.right <= innerWidth && innerWidth <= 1366;
      seen.isWhole = fault.scrollWidth <= fault.clientWidth && fault.textContent.includes("full");
      """, in: page)
    #expect(
      seen["topic"] == "cedalo/iPhone" && seen["isInView"] == true && seen["isWhole"] == true,
      "\(seen)")
  }

  @Test func hostileTextStaysText() throws {
    let evil = "<!--<script></script><img src=x onerror=alert(1)>\u{202E}\u{200F}\u{1B}\u{FFFE}"
    let broken = publish("cedalo/a", #"{"Battery":"x"#)
    let packets = [
      publish("t", "1"), publish("cedalo/\(evil)", #"{"Battery":"</script>","<b>":1}"#),
    ]
    let capture = Conversation(
      hasHandshake: false, (packets + [broken.dropLast() + [0xFF]]).map { .client($0) })
    let name = "<i onclick=\"alert(1)\">&amp;.json"
    let run = try Program.run(
      ["validate", "--format=html", "--assume=MQTT@v3_1_1", name, "-"], input: capture.bytes,
      files: [name: "{<u>}"])
    let seen = try Browser.run(
      """
      seen.text = all("#rows tr").map(line => (line.click(), document.body.innerText)).join();
      seen.strangers = all("img, u, body i[onclick], #detail b").length;
      seen.isDark = getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 50;
      """, in: run.output, isDark: true)
    #expect([seen["mishaps"], seen["strangers"], seen["isDark"]] == [[], 0, true])
    let spelled = #"<!--<script></script><img src=x onerror=alert(1)>\u202e\u200f\u001b\ufffe"#
    for text in [spelled, #"the string "</script>""#, name, "invalid-utf8"] {
      #expect(seen.text("text").contains(text), "\(text)")
    }
  }

  /// The one request is the test's own, for a file beside the page, and shows that the policy holds.
  @Test func theMatrixLeadsToItsFindings() throws {
    let page = try Program.run("compat", "--format=html", "Wearable").output
    let seen = try Browser.run(
      """
      seen.cells = texts(".matrix a b");
      seen.targets = all(".matrix a").map(link => document.querySelector(link.hash + " h3").firstChild.data);
      seen.hasWitness = document.body.innerText.includes("02 is readTemp to v1 and reset to v2");
      await fetch("page.html").catch(() => {});
      """, in: page)
    #expect(seen["cells"] == ["breaking", "breaking"] && seen["hasWitness"] == true)
    #expect(seen["targets"] == ["v2 reads what v1 writes", "v1 reads what v2 writes"])
    #expect(seen["mishaps"] == ["blocked: connect-src"])
  }
}
