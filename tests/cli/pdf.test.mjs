import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import { pdf, read } from "../support/content.mjs";
import { links, page } from "../support/site.mjs";

const withPdf = (file, ...flags) => read({ "index.html": page("Home", links("a.pdf")), "a.pdf": file }, ...flags);

function packed(content) {
  const data = deflateSync(content).toString("latin1");
  return `<< /Filter /FlateDecode /Length ${data.length} >>\nstream\n${data}\nendstream`;
}

test("a hit in a PDF leads to its page", async () => {
  const site = await withPdf(pdf(["A badger digs", "", "A walrus swims"], { title: "Field notes" }));
  const { url, title, excerpt } = await site.first("walrus");
  assert.deepEqual([url, title, excerpt], ["/a.pdf#page=3", "Field notes", "A <mark>walrus</mark> swims"]);
});

test("a page that cannot be read costs only itself, with a warning", async () => {
  const site = await withPdf(pdf([packed("BT /Missing 12 Tf (x) Tj ET"), "walrus"]));
  assert.equal((await site.first("walrus")).url, "/a.pdf#page=2");
  assert.match(site.output, /Part of a PDF could not be read/);
});

test("a PDF with no text is found by its name, with a warning", async () => {
  assert.match((await withPdf(pdf([""]))).output, /run OCR/);
});

test("a damaged or encrypted PDF is refused with its reason", async () => {
  const key = `<${"ab".repeat(32)}>`;
  const trailer = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`;
  for (const [file, reason] of [
    [pdf(["badger"]).subarray(0, 200), /damaged/],
    ["<html>", /damaged/],
    [pdf(["badger"], { trailer }), /encrypted/],
  ]) {
    const site = await withPdf(file);
    assert.deepEqual(site.indexed, ["/"]);
    assert.match(site.entry("/a.pdf").reason, reason);
  }
});

test("a PDF that takes too much memory is refused", async () => {
  const site = await withPdf(pdf([packed("q Q ".repeat(5_000_000))]), "--pdf-memory", "64");
  assert.equal(site.status("/a.pdf"), "too-large");
  assert.match(site.entry("/a.pdf").reason, /64 MiB \(--pdf-memory\)/);
});

test("a PDF that takes too long is refused", async () => {
  const slow = pdf(Array(2000).fill(packed("q Q ".repeat(50_000))));
  const site = await withPdf(slow, "--pdf-timeout", "1");
  assert.match(site.entry("/a.pdf").reason, /more than 1 s \(--pdf-timeout\)/);
});
