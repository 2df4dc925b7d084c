// The report's track and events as KML. It is built as a document, so names stay text.
"use strict";

// Viewers show a description as HTML, so it is escaped once more than XML needs.
const asPlainHTML = text => text.replace(/[&<>]/g, sign => `&#${sign.charCodeAt(0)};`);

// writeKML takes the stretches flown, each a list of samples, and events that each have a name, a text and a position.
function writeKML(name, track, stretches, events) {
  const namespace = "http://www.opengis.net/kml/2.2", kml = document.implementation.createDocument(namespace, "kml");
  const legal = child => typeof child === "string" ? child.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "?") : child;
  const tag = (tagName, ...children) => build(kml.createElementNS(namespace, tagName), {}, children.flat().map(legal));
  const coordinates = points => tag("coordinates", points.map(point => point.join(",")).join(" "));
  const path = (title, colour, geometry) => tag("Placemark", tag("name", title), tag("Style", tag("LineStyle", tag("color", colour), tag("width", "3"))), geometry);
  const aloft = stretches.map(stretch => stretch.filter(s => s.at && s.amsl_m != null).map(s => [...s.at, s.amsl_m])).filter(points => points.length > 1);
  kml.documentElement.append(tag("Document", tag("name", name),
    track.length > 1 && path("Track over the ground", "ff913d0b", tag("LineString", tag("tessellate", "1"), coordinates(track))),
    aloft.length > 0 && path("Track in the air", "ff0ec2ff", tag("MultiGeometry", aloft.map(points => tag("LineString", tag("altitudeMode", "absolute"), coordinates(points))))),
    tag("Folder", tag("name", "Events"), events.map(event =>
      tag("Placemark", tag("name", event.name), tag("description", asPlainHTML(event.text)), event.at && tag("Point", coordinates([event.at])))))));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(kml)}\n`;
}
