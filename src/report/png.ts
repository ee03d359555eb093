import { FeatsiftError } from '../error.js';

const FONTS = ['400Regular/Arimo_400Regular.ttf', '700Bold/Arimo_700Bold.ttf'];

/**
 * A plot as PNG, with two pixels to each of the SVG's. The font comes with the package; the system's fonts supply the
 * scripts that it lacks. Only Node can do this.
 */
export async function toPng(svg: string): Promise<Uint8Array> {
  // Loaded in a way that bundlers do not follow, since the renderer is a native module.
  const load = globalThis.process?.getBuiltinModule?.('node:module').createRequire(import.meta.url);
  if (!load) throw new FeatsiftError('MISSING_DEPENDENCY', 'PNG needs Node. In a browser, use the SVG.');
  const { renderAsync }: typeof import('@resvg/resvg-js') = load('@resvg/resvg-js');
  const fontFiles = FONTS.map((file) => load.resolve(`@expo-google-fonts/arimo/${file}`));
  const image = await renderAsync(svg, { font: { fontFiles }, fitTo: { mode: 'zoom', value: 2 }, logLevel: 'off' });
  return image.asPng();
}
