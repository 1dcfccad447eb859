import { type Group, LoadingManager, type WebGLRenderer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { element } from "./panel";

const addressOf = (id: string): string => `data:application/octet-stream;base64,${element(id).textContent}`;

/** A file that the page holds. */
export const embedded = (id: string): Promise<Response> => fetch(addressOf(id));

export async function loadArt(renderer: WebGLRenderer): Promise<Group> {
  // The page holds the transcoder's files only if the art has KTX2 textures.
  const files = new LoadingManager().setURLModifier((address) =>
    address.startsWith("basis/") ? addressOf(address) : address,
  );
  const ktx2 = new KTX2Loader(files).setTranscoderPath("basis/").detectSupport(renderer);
  const glb = await (await embedded("rig-glb")).arrayBuffer();
  const { scene } = await new GLTFLoader().setKTX2Loader(ktx2).parseAsync(glb, "");
  ktx2.dispose();
  return scene;
}
