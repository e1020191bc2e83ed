<?xml version="1.0" encoding="UTF-8"?>
<article article-type="research-article">
  <front>
    <article-meta>
      <title-group><article-title>Cloud-fed moss dims the lantern snails of the Isle of Nowhere</article-title></title-group>
      <contrib-group>
        <contrib contrib-type="author"><name><surname>Nobody</surname><given-names>N</given-names></name></contrib>
      </contrib-group>
      <pub-date><year>2024</year></pub-date>
      <abstract>
        <p>This paper is fiction, written as an example for cca-toolkit. Its island, animals, authors, journals and
        references are all invented. We fed lantern snails on two kinds of moss and measured their light.</p>
      </abstract>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Introduction</title>
      <p>Lantern snails glow from dusk until the tide turns (<xref ref-type="bibr" rid="r1">Exampleton,
      2011</xref>). Their light is widely thought to attract mates (<xref ref-type="bibr" rid="r1">Exampleton,
      2011</xref>; <xref ref-type="bibr" rid="r2">Fablewick and Madeupp, 2015</xref>). On the high slopes they graze
      on a moss that draws all its water from clouds (<xref ref-type="bibr" rid="r5">Madeupp, 2013</xref>).</p>
      <p><xref ref-type="bibr" rid="r9">Storybook (2017)</xref> reported that diet has no effect on the glow.
      However, that study watched only four snails and failed to control for moonlight. Our work is motivated by the
      finding that candle slugs fade when their food changes (<xref ref-type="bibr" rid="r8">Pretendo et al.,
      2021</xref>).</p>
    </sec>
    <sec>
      <title>Methods</title>
      <sec>
        <title>Measuring light</title>
        <p>We kept sixty snails for a month, half on cloud-fed moss and half on shore moss. We used the jam-jar
        photometer of <xref ref-type="bibr" rid="r3">Figmentova et al. (2018)</xref> to record each snail nightly.
        It is cheap, and the snails cannot climb out of it.</p>
      </sec>
      <sec>
        <title>Model</title>
        <p>We extend the two-pool model of <xref ref-type="bibr" rid="r6">Notreal and Exampleton (2016)</xref> by
        adding a third pool for the gut. All curves were fitted with Glowfit
        (<xref ref-type="bibr" rid="r7">Placeholder, 2019</xref>).</p>
      </sec>
    </sec>
    <sec>
      <title>Results</title>
      <p>Snails on cloud-fed moss were a third dimmer than those on shore moss. This loss is similar to that seen in
      candle slugs (<xref ref-type="bibr" rid="r8">Pretendo et al., 2021</xref>). In contrast to
      <xref ref-type="bibr" rid="r9">Storybook (2017)</xref>, we found a clear effect of diet in every week. Our
      model fits the nightly curves better than the two-pool model (<xref ref-type="bibr" rid="r6">Notreal and
      Exampleton, 2016</xref>).</p>
    </sec>
    <sec>
      <title>Discussion</title>
      <p>Dim snails may find fewer mates, which would explain why the high slopes hold so few. We do not yet know
      which part of the moss is to blame. In future work, we plan to apply gene silencing
      (<xref ref-type="bibr" rid="r4">Hypothetico, 2020</xref>) to the light organ.</p>
    </sec>
  </body>
  <back>
    <ref-list>
      <title>References</title>
      <ref id="r1">
        <element-citation publication-type="journal">
          <person-group person-group-type="author">
            <name><surname>Exampleton</surname><given-names>A</given-names></name>
          </person-group>
          <year>2011</year>
          <article-title>A natural history of the lantern snail</article-title>
          <source>Annals of Imaginary Molluscs</source>
          <volume>3</volume><fpage>1</fpage><lpage>19</lpage>
        </element-citation>
      </ref>
      <ref id="r2">
        <element-citation publication-type="journal">
          <person-group person-group-type="author">
            <name><surname>Fablewick</surname><given-names>B</given-names></name>
            <name><surname>Madeupp</surname><given-names>C</given-names></name>
          </person-group>
          <year>2015</year>
          <article-title>Snail light as a signal to mates</article-title>
          <source>Journal of Invented Ecology</source>
          <volume>12</volume><fpage>40</fpage><lpage>52</lpage>
        </element-citation>
      </ref>
      <ref id="r3">
        <element-citation publication-type="journal">
          <person-group person-group-type="author">
            <name><surname>Figmentova</surname><given-names>D</given-names></name>
            <name><surname>Notreal</surname><given-names>E</given-names></name>
            <name><surname>Pretendo</surname><given-names>F</given-names></name>
          </person-group>
          <year>2018</year>
          <article-title>A jam-jar photometer for dim animals</article-title>
          <source>Fictional Methods</source>
          <volume>7</volume><fpage>101</fpage><lpage>110</lpage>
        </element-citation>
      </ref>
      <ref id="r4">
        <element-citation publication-type="journal">
          <person-group person-group-type="author">
            <name><surname>Hypothetico</surname><given-names>G</given-names></name>
          </person-group>
          <year>2020</year>
          <article-title>Gene silencing in animals that do not exist</article-title>
          <source>Make-Believe Genetics</source>
          <volume>2</volume><fpage>5</fpage><lpage>14</lpage>
        </element-citation>
      </ref>
      <ref id="r5">
        <element-citation publication-type="journal">
          <person-group person-group-type="author">
            <name><surname>Madeupp</surname><given-names>C</given-names></name>
          </person-group>
          <year>2013</year>
          <article-title>Cloud-fed mosses of islands on no map</article-title>
          <source>Journal of Invented Ecology</source>
          <volume>10</volume><fpage>200</fpage><lpage>231</lpage>
        </element-citation>
      </ref>
      <ref id="r6">
        <element-citation publication-type="journal">
          <person-group person-group-type="author">
            <name><surname>Notreal</surname><given-names>E</given-names></name>
            <name><surname>Exampleton</surname><given-names>A</given-names></name>
          </person-group>
          <year>2016</year>
          <article-title>A two-pool model of stored glow</article-title>
          <source>Annals of Imaginary Molluscs</source>
          <volume>8</volume><fpage>66</fpage><lpage>80</lpage>
        </element-citation>
      </ref>
      <ref id="r7">
        <element-citation publication-type="journal">
          <person-group person-group-type="author">
            <name><surname>Placeholder</surname><given-names>H</given-names></name>
          </person-group>
          <year>2019</year>
          <article-title>Glowfit: curve fitting for made-up data</article-title>
          <source>Fictional Methods</source>
          <volume>8</volume><fpage>33</fpage><lpage>37</lpage>
        </element-citation>
      </ref>
      <ref id="r8">
        <element-citation publication-type="journal">
          <person-group person-group-type="author">
            <name><surname>Pretendo</surname><given-names>F</given-names></name>
            <name><surname>Fablewick</surname><given-names>B</given-names></name>
            <name><surname>Placeholder</surname><given-names>H</given-names></name>
          </person-group>
          <year>2021</year>
          <article-title>Diet and brightness in the candle slug</article-title>
          <source>Journal of Invented Ecology</source>
          <volume>18</volume><fpage>90</fpage><lpage>104</lpage>
        </element-citation>
      </ref>
      <ref id="r9">
        <element-citation publication-type="journal">
          <person-group person-group-type="author">
            <name><surname>Storybook</surname><given-names>I</given-names></name>
          </person-group>
          <year>2017</year>
          <article-title>Snail light does not depend on food</article-title>
          <source>Annals of Imaginary Molluscs</source>
          <volume>9</volume><fpage>12</fpage><lpage>15</lpage>
        </element-citation>
      </ref>
    </ref-list>
  </back>
</article>
