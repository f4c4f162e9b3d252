<?xml version="1.0" encoding="UTF-8"?>
<!-- A sample feed. Its stories, people and places are fiction. -->
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel>
<title>Port Ellery Courier</title>
<link>https://courier.example/</link>
<description>News from Port Ellery</description>
<item>
<title>Harbour bridge closes after cracks are found</title>
<link>https://courier.example/harbour-bridge-closes</link>
<pubDate>Mon, 03 Mar 2025 08:15:00 GMT</pubDate>
<description>The bridge is shut until further notice.</description>
<content:encoded><![CDATA[
<p>Mayor Inès Calloway closed the harbour bridge on Monday, hours after divers found cracks in two of its piers.</p>
<p>“It is not safe,” she said. “I will not ask anyone to drive over it until I would take my own children across.”</p>
<p>Tomas Okafor, the city’s chief engineer, said the repairs would take at least six weeks. He described the damage as “deep, but nothing we have not mended before.”</p>
<p>Shop owners on the north bank fear a lost season. “Half of my customers walk over that bridge,” said Priya Raman, who runs a bakery on Quay Street.</p>
<p>Calloway told reporters that a free ferry would start on Wednesday.</p>
<p>“Nobody will be cut off,” the mayor added.</p>
]]></content:encoded>
</item>
<item>
<title>Free ferry carries 4,000 on its first day</title>
<link>https://courier.example/free-ferry-first-day</link>
<pubDate>Wed, 05 Mar 2025 18:40:00 GMT</pubDate>
<description>Queues stretched along the quay before dawn.</description>
<content:encoded><![CDATA[
<p>Queues stretched along the quay before dawn as the free ferry began its crossings. The Harbour Authority said it had carried 4,000 passengers by evening.</p>
<p>“We have one boat and we need three,” said Walter Lindqvist, the ferry’s captain. “My crew have not sat down since five.”</p>
<p>Mayor Inès Calloway, who made the first crossing, promised that a second boat would arrive by the weekend.</p>
<p>Lindqvist was not persuaded. “I’ll believe it when I see it tied up,” he said.</p>
<p>A police spokeswoman said there had been no trouble in the queues.</p>
]]></content:encoded>
</item>
<item>
<title>Council was warned about the bridge, report shows</title>
<link>https://courier.example/council-was-warned</link>
<pubDate>Fri, 07 Mar 2025 11:05:00 GMT</pubDate>
<description>An inspection found the first crack two years ago.</description>
<content:encoded><![CDATA[
<p>Inspectors found the first crack in the harbour bridge two years ago, and the council put off the repair twice.</p>
<p>“Somebody read that report and put it in a drawer,” Councillor Ruth Abernathy said on Friday. She called the delay “a gamble with other people’s lives.”</p>
<p>Chief engineer Tomas Okafor confirmed that he had asked for the money in both years. “I was told to wait,” Okafor said.</p>
<p>Mayor Inès Calloway said she had never seen the report.</p>
<p>“There will be an inquiry,” she said, “and it will be held in public.”</p>
]]></content:encoded>
</item>
</channel>
</rss>
