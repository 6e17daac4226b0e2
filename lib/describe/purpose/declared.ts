// What a page's markup says that it is, where no visitor sees it.
import type { Snapshot } from '@/lib/snapshot';
import { holdersOf, jsonLdTypes } from '../bags/markup';
import { nameWords } from '../bags/words';
import type { Look } from '../look';
import { quoted, type Cue } from './cue';
import { isPageName, mentionsIn } from './phrases';

/** Schema.org's and Open Graph's types, by what a person would call them. */
const DECLARED: [RegExp, string][] = [
  [/^Recipe$/i, 'a recipe'],
  [/^JobPosting$/i, 'a job posting'],
  [/Event$|^Festival$/i, 'an event'],
  [/^(og:)?Product(Group|\.item)?$/i, 'a product'],
  [/^(TechArticle|APIReference)$/i, 'technical documentation'],
  [/(^|News|Scholarly)Article$|^BlogPosting$/, 'an article'],
  [/^(DiscussionForumPosting|QAPage)$/i, 'a discussion'],
  [/^SearchResultsPage$/i, 'search results'],
  [/^ContactPage$/i, 'a contact page'],
  [/^AboutPage$/i, 'an about page'],
  [/^(ProfilePage|profile)$/, 'a profile'],
  [/^(CollectionPage|ItemList|product\.group)$/, 'a list'],
  [/^Service$/, 'a service'],
  [/^video/, 'a video'],
  [/^(VideoObject|og:video(:url)?|twitter:player)$/, 'a page with a video'],
  [/^FAQPage$/, 'a page of questions and answers'],
  [/^Course(Instance)?$|^EducationalOccupationalProgram$/, 'a course'],
  [/^(Software|Mobile)Application$|^(SoftwareSourceCode|VideoGame)$/, 'software'],
  [/ScholarlyArticle$|^citation_title$/, 'a scholarly paper'],
  [/^(RealEstateListing|Apartment|House|(SingleFamily)?Residence|Car|Vehicle)$/, 'a property or vehicle'],
  [/^(LocalBusiness|Restaurant|Hotel|\w*Store|MedicalClinic|Hospital|TouristAttraction)$/, 'a place'],
  [/^article:published_time$/, 'a dated text'],
  [/^Person$/, 'by or about a person'],
  [/^(Movie|Book|TVSeries|MusicAlbum|DefinedTerm|book)$/, 'a work or a term'],
];

const GENERATORS: [RegExp, string][] = [
  [/wiki/i, 'wikis'],
  [
    /docusaurus|mkdocs|sphinx|docutils|gitbook|vitepress|vuepress|starlight|mintlify|doxygen|javadoc|rustdoc/i,
    'manuals',
  ],
  [/discourse|vbulletin|discuz|phpbb|mybb|flarum/i, 'forums'],
  [/open journal|dspace|eprints/i, 'journals'],
];

export function declaredCues(look: Look): Cue[] {
  const { snapshot } = look;
  return [...declarationCues(snapshot), ...generatorCues(snapshot), ...summaryCues(snapshot), ...classCues(look)];
}

function declarationCues({ jsonLd, meta, elements }: Snapshot): Cue[] {
  const types = [
    ...jsonLdTypes(jsonLd),
    ...elements
      .filter(({ attributes }) => attributes.itemtype)
      .map(({ attributes }) => attributes.itemtype!.split('/').at(-1)!),
    ...meta.flatMap(({ name, content }) => (name === 'og:type' ? content : /[:_]/.test(name) ? name : [])),
  ];
  return DECLARED.flatMap(([pattern, what]) => {
    const count = types.filter((type) => pattern.test(type)).length;
    if (count === 0) return [];
    return count > 3
      ? { key: `declares many: ${what}` }
      : { key: `declares ${what}`, says: `the page tells search engines that it is ${what}` };
  });
}

function generatorCues({ meta }: Snapshot): Cue[] {
  const generator = meta.find(({ name }) => name.toLowerCase() === 'generator')?.content ?? '';
  return GENERATORS.filter(([pattern]) => pattern.test(generator)).map(([, what]) => ({
    key: `made as ${what}`,
    says: `the site runs on software for ${what}`,
  }));
}

function summaryCues({ meta }: Snapshot): Cue[] {
  const summary = meta.find(({ name }) => /^(og:)?description$/i.test(name))?.content ?? '';
  return mentionsIn(summary).map(({ concept, phrase }) => ({
    key: `summary has ${concept}`,
    says: `the summary for search engines says ${quoted(phrase)}`,
  }));
}

/** Much software names the page's kind in the class of its body, or of the elements that hold its content. */
function classCues(look: Look): Cue[] {
  const { class: classes = '', id = '' } = look.snapshot.elements.find(({ tag }) => tag === 'BODY')?.attributes ?? {};
  const cuesIn = (place: string, names: string[]): Cue[] =>
    names
      .flatMap((name) => mentionsIn([...nameWords(name), ...(name.match(/404/) ?? [])].join(' ')))
      .filter(({ concept, phrase }) => isPageName(concept) && phrase !== 'default')
      .map(({ concept }) => ({ key: `${place} ${concept}` }));
  return [...cuesIn('body', `${classes} ${id}`.split(/\s+/)), ...cuesIn('holder', holdersOf(look))];
}
